//! What the commands that reach a registry share.

use anyhow::Result;
use clap::builder::FalseyValueParser;
use snapdex_transfer::{Access, Credentials, Registry};

pub(super) const REGISTRY: &str = "SNAPDEX_REGISTRY";

#[derive(clap::Args)]
pub(super) struct CloudArguments {
    /// Ask the cloud's metadata service for credentials, if the environment has none
    #[arg(long, env = "SNAPDEX_INSTANCE_CREDENTIALS", value_parser = FalseyValueParser::new())]
    pub instance_credentials: bool,
}

impl CloudArguments {
    pub fn open(&self, address: &str, access: Access) -> Result<Registry> {
        Ok(Registry::open(address, access, Credentials::from_environment(self.instance_credentials))?)
    }
}
