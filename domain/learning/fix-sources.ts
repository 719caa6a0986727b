// One line for each source of fixes. `fixesOf` asks everything that is exported here.

export { agreedChanges } from './fix-by-call.js';
export { agreedEdits } from './fix-by-edit.js';
export { agreedFile, typicalRewrite } from './fix-by-example.js';
