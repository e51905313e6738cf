mod javascript;
mod modules;
mod types;
mod uses;
