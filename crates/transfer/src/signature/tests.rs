use ssh_key::private::Ed25519Keypair;

use super::*;

fn key(seed: u8) -> SigningKey {
    SigningKey(Ed25519Keypair::from_seed(&[seed; 32]).into())
}

/// The signer's name or the error, for a file in which KEY stands for the public key.
fn verdict(file: &str, signature: &str) -> String {
    let file = file.replace("KEY", &key(1).0.public_key().to_openssh().unwrap());
    let signers = Signers::parse(&file, Path::new("signers"));
    let signer = signers.and_then(|signers| signers.check(b"manifest", Some(signature), Path::new("snapshot")));
    signer.map_or_else(|error| error.to_string(), |signer| format!("by {}", signer.principals))
}

#[test]
fn options_restrict_a_key() {
    let signature = key(1).signature_of(b"manifest").unwrap();
    for (file, expected) in [
        ("\u{feff}# ours\r\n\r\nci@example.com\t KEY a comment\r\n", "by ci@example.com"),
        ("\"the ci\" NAMESPACES=\"git,snap*\",valid-after=\"20200101\" KEY", "by the ci"),
        ("old valid-before=\"202001011200Z\" KEY\nnew KEY", "by new"),
        ("ci namespaces=\"git,file\" KEY", "only in other namespaces"),
        ("ci namespaces=\"*,!sn?pdex\" KEY", "only in other namespaces"),
        ("ci valid-before=\"20200101\" KEY", "has expired"),
        ("ci valid-after=\"29990101000000Z\" KEY", "not valid yet"),
        ("ci cert-authority KEY", "only to issue certificates"),
        ("", "no allowed signer"),
        ("\nKEY", "line 2 of signers has no name"),
        ("ci valid-until=\"20200101\" KEY", "unknown or repeated option"),
        ("ci valid-before=\"20201301\" KEY", "has a time that is not"),
    ] {
        let found = verdict(file, &signature);
        assert!(found.contains(expected), "{file}: {found}");
    }
}

#[test]
fn only_our_signature_of_these_bytes_passes() {
    let for_git = key(1).0.sign("git", HashAlg::Sha512, b"manifest").unwrap().to_pem(LineEnding::LF).unwrap();
    for (signature, expected) in [
        (key(2).signature_of(b"manifest").unwrap(), "no allowed signer"),
        (key(1).signature_of(b"another").unwrap(), "does not match"),
        (for_git, "the namespace \"git\""),
        (String::new(), "malformed"),
    ] {
        let found = verdict("ci KEY", &signature);
        assert!(found.contains(expected), "{found}");
    }
}
