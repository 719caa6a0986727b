// The package is pinned: 1.6.0 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  /** Takes the operating system's exclusive lock on bytes of an open file, unless another has it. A length of 0 is all. */
  export function tryLock(fd: number, offset: number, length: number): boolean;
}
