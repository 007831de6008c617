// Emscripten hides Node's environment variables, and the golden tests read some.
Module.preRun = [() => Object.assign(ENV, process.env)];
