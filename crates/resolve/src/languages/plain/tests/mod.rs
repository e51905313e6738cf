mod assets;
mod compiled;
mod scripts;
