-- No plan depends on what these hold, and sampling them is most of the time for which analysing the table holds the database.
ALTER TABLE "Action"
  ALTER input SET STATISTICS 0, ALTER cwd SET STATISTICS 0, ALTER reading SET STATISTICS 0,
  ALTER excerpts SET STATISTICS 0, ALTER excerpt SET STATISTICS 0;
