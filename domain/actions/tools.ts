// Agents name their tools freely, so a tool's job is read from the words of its name.
const named =
  (pattern: RegExp) =>
  (tool: string): boolean =>
    pattern.test(
      tool
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .replace(/[\W_]+/g, ' ')
        .trim()
        .toLowerCase(),
    );

export const isShellTool = named(
  /\b(?:bash|sh|zsh|shell|powershell|terminal|cmd|command)\b|^(?:exec|execute|run)$/,
);
export const isThinkingTool = named(/\b(?:think|thinking|thought|reasoning|scratchpad|sequentialthinking)\b/);
export const isEditTool = named(
  /^(?:multi |notebook )?(?:edit|write|replace)$|\b(?:edit|write|create) file\b|\b(?:patch|str replace)\b/,
);
export const isBrowsingTool = named(
  /^(?:read|view|open|grep|glob|ls|find)(?: (?:many )?files?)?$|\b(?:list dir|(?:file|grep|codebase) search)/,
);

/** One of an agent's own tools for reading, searching and editing. */
export const isFileTool = (tool: string): boolean => isEditTool(tool) || isBrowsingTool(tool);
