import { z } from 'zod';

// Otherwise zod tries `new Function` as the first schema is made, which the content security policy reports.
z.config({ jitless: true });
