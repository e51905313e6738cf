mod hierarchy;
mod modules;
mod names;
mod receivers;
