export interface Options {
  memories: number;
  tasks: number;
  lifecycles: number;
  prompts: number;
  peers: boolean;
  data?: string;
}
