//! Makes the sample of today's format, with every kind of part that a snapshot can have.

use std::fs;
use std::path::Path;

use protobuf::Message;
use scip::types::{Document, Index, Occurrence};
use serde_json::json;
use ssh_key::private::Ed25519Keypair;
use ssh_key::{LineEnding, PrivateKey};

use crate::models::tiny;
use crate::support::{Project, copy_folder};

const SHOP: &str = "\
//- /.gitignore
index.scip
//- /accounts.py
\"\"\"Accounts.\"\"\"


def obsolete_helper(): ...
//- /cart.py
class Cart:
    def total(self):
        \"\"\"The prices, rounded to whole cents.\"\"\"
        return round(sum(self.prices), 2)
//- /checkout.py
from billing import charge


def pay(basket):
    return charge(basket.total())
";

/// Enough symbols to fill several groups of a grouped table.
fn add_zones(shop: &Project) {
    for zone in 0..16 {
        let rate = |number| match number % 9 {
            0 => format!("RATE_{number} = 0\n"),
            _ => format!("RATE_{number} = RATE_{} + 1\n", number - 1),
        };
        shop.write(format!("zones/zone{zone:02}.py"), String::from_iter((9 * zone..9 * zone + 9).map(rate)));
    }
}

fn scip_index() -> Vec<u8> {
    let document = |path: &str, range: [i32; 3], symbol_roles| {
        let symbol = "tool pip shop 1 cart/Cart#total().".to_owned();
        let occurrences = vec![Occurrence { range: range.into(), symbol, symbol_roles, ..Default::default() }];
        Document { relative_path: path.into(), occurrences, ..Default::default() }
    };
    let documents = vec![document("cart.py", [1, 8, 13], 1), document("checkout.py", [4, 25, 30], 0)];
    Index { documents, ..Default::default() }.write_to_bytes().unwrap()
}

/// Writes `snapshot`, `bundle.tar.zst`, `registry` and `allowed_signers` into a new folder.
pub fn write(folder: &Path) {
    let (shop, billing) = (Project::new(SHOP), Project::new(""));
    billing.write("billing/__init__.py", "\u{feff}def charge(amount):\r\n    return amount\r\n");
    billing.commit("Ada", "Charge");
    add_zones(&shop);
    shop.write("index.scip", scip_index());
    shop.commit("Ada", "Open the shop");
    let members = json!([{"path": shop.root(), "name": "shop"}, {"path": billing.root(), "name": "billing"}]);
    shop.write("../workspace/snapdex.json", json!({"repositories": members}).to_string());
    tiny().write(&shop.beside("tiny")).unwrap();
    let index = || shop.json(&["index", "--workspace", "../workspace/snapdex.json", "--model", "../tiny"]);
    index();
    shop.edit("accounts.py", "def obsolete_helper(): ...", "def remove_account(account):\n    account.remove()");
    shop.commit("Ada", "Let people leave");

    let place = |name: &str| folder.join(name).to_str().unwrap().to_owned();
    copy_folder(Path::new(index()["path"].as_str().unwrap()), &folder.join("snapshot"));
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&[1; 32]));
    fs::write(shop.beside("key"), key.to_openssh(LineEnding::LF).unwrap()).unwrap();
    fs::write(place("allowed_signers"), format!("test@example.com {}\n", key.public_key().to_string())).unwrap();
    shop.stdout(&["sign", &place("snapshot"), "--key", "../key"]);
    shop.stdout(&["bundle", &place("snapshot"), "--out", &place("bundle.tar.zst")]);
    shop.stdout(&["publish", &place("snapshot"), "--to", &place("registry"), "--tag", "acme"]);
}
