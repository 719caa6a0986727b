export interface Options {
  memories: number;
  tasks: number;
  peers: boolean;
  data?: string;
}
