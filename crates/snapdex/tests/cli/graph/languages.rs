//! What Python does not have.

use expect_test::expect;

use crate::support::Project;

#[test]
fn other_languages_have_interfaces_prototypes_and_titled_tests() {
    let project = Project::indexed(
        "//- /go.mod
module example.com/m
//- /draw/draw.go
package draw
type Draw interface { Draw() }
type Dot struct{}
func (d Dot) Draw() {}
func All(d Draw) { d.Draw() }
//- /main.go
package main
import \"example.com/m/draw\"
func main() { draw.All(draw.Dot{}) }
//- /pack.h
int pack(int size);
//- /pack.c
int pack(int size) { return size; }
//- /use.c
#include \"pack.h\"
int twice(void) { return pack(2); }
//- /Cargo.toml
[package]
name = \"shapes\"
//- /src/lib.rs
mod more;
pub trait Area { fn area(&self, unit: Square); }
pub struct Square;
pub struct Grid<T>(T);
//- /src/more.rs
use crate::{Area, Grid, Square};
impl Area for Square { fn area(&self, unit: Square) {} }
impl Area for Grid<Square> {
    fn area(&self, unit: Square) {}
}
//- /add.ts
export function add(a: number) { return a; }
//- /add.test.ts
import { add } from './add';
describe('sums', () => {
  it('adds 0.5', () => { add(0.5); });
});
",
    );
    expect![[r#"
        $ graph implementations Draw
        Draw  draw/draw.go:2
        1 implementation
        draw/draw.go
          3  type Dot struct{}
        note: 1 other definition of `Draw`: draw/draw.go:4

        $ graph callers Dot.Draw
        Dot.Draw  draw/draw.go:4
        1 caller, 1 indirect
        draw/draw.go
          5  All  func All(d Draw) { d.Draw() }  [via Draw.Draw]
        next: snapdex graph tests Dot.Draw

        $ graph importers draw/draw.go
        draw/draw.go
        1 importer
        main.go
          2  import "example.com/m/draw"

        $ graph callers pack
        pack  pack.c:1
        1 caller
        use.c
          2  twice  int twice(void) { return pack(2); }
        next: snapdex graph tests pack

        $ graph supertypes Square
        Square  src/lib.rs:3
        1 supertype
        src/more.rs
          2  impl Area for Square { fn area(&self, unit: Square) {} }  → Area src/lib.rs:2

        $ graph tests add
        add  add.ts:1
        1 test
        add.test.ts  (uses it; named alike)
          3  it adds 0.5  it('adds 0.5', () => { add(0.5); });
    "#]]
    .assert_eq(&project.transcript(&[
        "graph implementations Draw",
        "graph callers Dot.Draw",
        "graph importers draw/draw.go",
        "graph callers pack",
        "graph supertypes Square",
        "graph tests add",
    ]));
}
