mod javascript;
mod jsdoc;
mod modules;
mod types;
mod uses;
