pub mod documents;
pub mod settings;
pub mod walk;
