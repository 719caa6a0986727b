/** How long a hook waits for the server, from the start of its process. The rest of a second is for spooling and leaving. */
export const HOOK_WAIT_MS = 750;
