mod paths;
mod receivers;
