pub mod documents;
pub mod embedding;
pub mod settings;
pub mod walk;
