mod macros;
mod methods;
mod paths;
mod receivers;
