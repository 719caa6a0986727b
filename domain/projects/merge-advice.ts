/** A checkout sends at most this many of its other ids. */
export const MOST_RELATED_PROJECTS = 10;

export const mergeAdvice = (other: string, project: string): string =>
  `Lessonloop also knows this repository as the project ${other}, whose memory is not used here. ` +
  `To join them, run \`lessonloop projects merge ${other} ${project}\`.`;
