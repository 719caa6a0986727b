// The package is pinned: 1.6.0 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes the operating system's exclusive lock on an open file, unless another process has it. */
  export function tryLock(fd: number): boolean;
}
