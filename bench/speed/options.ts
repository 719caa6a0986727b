export interface Options {
  memories: number;
  tasks: number;
  lifecycles: number;
  peers: boolean;
  data?: string;
}
