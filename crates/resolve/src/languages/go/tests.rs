use crate::fixture::check;

#[test]
fn imports_follow_the_module_path() {
    check(
        r#"
//- /go.mod
module example.com/shop/v2 // a comment
require other.org/cart v1.0.0
//- /cart/total.go
package cart
func Total() {}
//- /go-yaml.v3/load.go
package serial
func Load() {}
//- /tax/rate.go
package tax
func Rate() {}
//- /main.go
package main
import (
    basket "example.com/shop/v2/cart"
//  ^ imports cart
    "example.com/shop/v2/go-yaml.v3"
    . "example.com/shop/v2/tax"
    "other.org/cart"
//  ^ imports external
)
func main() {
    basket.Total()
//         ^ cart/total.go:Total
    serial.Load()
//         ^ go-yaml.v3/load.go:Load
    Rate()
//  ^ tax/rate.go:Rate
    cart.Total()
//       ^ external
}
"#,
    );
}

#[test]
fn workspaces_replacements_and_vendored_modules() {
    check(
        r#"
//- /go.work
use (
    ./app
    ./lib
)
//- /app/go.mod
module example.com/app
replace upstream.org/log v1.2.0 => ../forks/log
//- /attic/go.mod
module example.com/lib
//- /attic/lib.go
package lib
func Run() {}
//- /lib/go.mod
module example.com/lib
//- /lib/lib.go
package lib
func Run() {}
//- /forks/log/log.go
package log
func Print() {}
//- /app/vendor/far.org/dep/dep.go
package dep
func Use() {}
//- /app/main.go
package main
import ("example.com/lib"; "upstream.org/log"; "far.org/dep")
func main() {
    lib.Run()
//      ^ lib/lib.go:Run
    log.Print()
//      ^ forks/log/log.go:Print
    dep.Use()
//      ^ app/vendor/far.org/dep/dep.go:Use
}
"#,
    );
}

#[test]
fn a_repository_without_a_manifest_is_known_by_its_root_package() {
    check(
        r#"
//- /errors/errors.go
package errors
func Wrap() {}
//- /shop.go
package shop
import (own "github.com/acme/shop/errors"; "github.com/acme/other/errors")
func Run() {
    own.Wrap()
//      ^ errors/errors.go:Wrap inferred
    errors.Wrap()
//         ^ unresolved
}
"#,
    );
}

#[test]
fn tests_and_other_platforms_do_not_capture_names() {
    check(
        r#"
//- /go.mod
module m
//- /a_test.go
package m_test
func helper() {}
//- /b_test.go
package m
func helper() {}
func mock() {}
//- /c_test.go
package m
func TestIt(t *testing.T) { helper() }
//                          ^ b_test.go:helper
//- /open_darwin.go
package m
func open() {}
func (f File) Sync() {}
//- /open_other.go
//go:build !(darwin || windows) && !fast

package m
func open() {}
func (f File) Sync() {}
//- /open_bsd.go
// +build freebsd netbsd,!arm

package m
func open() {}
//- /use_darwin.go
package m
func onDarwin() { open() }
//                ^ open_darwin.go:open
//- /use.go
package m
type File struct{}
func anywhere(f File) {
    open()
//  ^ open_other.go:open
    f.Sync()
//    ^ open_other.go:File.Sync
    mock()
//  ^ unresolved
}
"#,
    );
}

#[test]
fn receivers_are_followed_through_values() {
    check(
        r#"
//- /a.go
package a
type Item struct{ next *Item }
type Items []*Item
type Maker func() (*Item, error)
func (i *Item) Get() {
    i.next.next.Put()
//              ^ Item.Put
}
func (i *Item) Put() {}
func Get() {}
func run(items Items, byName map[string]Item, queue chan *Item, build Maker, any interface{}, rest ...Item) {
    items[0].Get()
//           ^ Item.Get
    for _, item := range append(items[1:], nil) { item.Get() }
//                                                     ^ Item.Get inferred
    if item, ok := byName["x"]; ok { item.Get() }
//                                        ^ Item.Get inferred
    (<-queue).Get()
//            ^ Item.Get
    made, err := build()
    made.Get()
//       ^ Item.Get inferred
    err.Error()
//      ^ external
    any.(*Item).Get()
//              ^ Item.Get
    switch typed := any.(type) { case *Item: typed.Get() }
//                                                 ^ Item.Get
    new(Item).Get()
//            ^ Item.Get
    rest[0].Get()
//          ^ Item.Get
    _ = []Item{{next: nil}}
//              ^ Item.next
    go each(Get, (*Item).Put)
//          ^ Get
//                       ^ Item.Put
}
"#,
    );
}

#[test]
fn locals_and_built_ins_never_bind_to_a_namesake() {
    check(
        r#"
//- /a.go
package a
import ("net/http"; "net/url")
type Store struct{}
func (Store) Get() {}
func (Store) len() {}
func helper() {}
func run(url *url.URL, w http.ResponseWriter) {
    url.Query().Get("x")
//              ^ external
    len(w.Header())
//  ^ external
    helper := func() { helper() }
//                     ^ helper
    helper()
//  ^ external
}
"#,
    );
}

#[test]
fn the_shallowest_embedded_member_is_promoted() {
    check(
        r#"
//- /a.go
package a
type Deep struct{}
func (Deep) Close() {}
func (Deep) Open() {}
type Middle struct{ *Deep }
//                   ^ extends Deep
type Near struct{}
func (Near) Close() {}
type Outer struct { Middle; Near }
func run(o Outer) {
    o.Close()
//    ^ Near.Close
    o.Open()
//    ^ Deep.Open
    o.Middle.Close()
//           ^ Deep.Close
}
"#,
    );
}

#[test]
fn interfaces_are_implemented_implicitly() {
    check(
        r#"
//- /go.mod
module m
//- /api/api.go
package api
type Loader interface{ Load(key string) ([]byte, error) }
type Saver interface{ Save() }
type Store interface { Loader; Saver }
type Sealed interface{ seal() }
func run(s Store) { s.Load("") }
//                    ^ Loader.Load
//- /disk/disk.go
package disk
type Disk struct{}
//   ^ implements api/api.go:Loader, implements api/api.go:Saver, implements api/api.go:Store
func (d *Disk) Load(name string) (data []byte, err error) { return }
//             ^ overrides api/api.go:Loader.Load
func (d *Disk) Save() {}
func (d *Disk) seal() {}
//             ^ none
type Other struct{}
//   ^ none
func (Other) Load(key int) ([]byte, error) { return nil, nil }
//           ^ none
"#,
    );
}

#[test]
fn type_arguments_are_substituted_and_inferred() {
    check(
        r#"
//- /a.go
package a
import ("slices"; "sync/atomic")
type Named interface{ Name() string }
type User struct{}
func (User) Name() string { return "" }
type List[T Named] struct{ items []T }
func (l *List[E]) First() E { return l.items[0] }
func (l *List[E]) Print() { l.First().Name() }
//                                    ^ Named.Name
func Zero[T any](size int) (zero T) { return }
func Map[A, B any](from []A, convert func(A) B) []B { return nil }
func run(users List[User], current atomic.Pointer[User]) {
    users.First().Name()
//                ^ User.Name
    Zero[User](1).Name()
//  ^ Zero
//                ^ User.Name
    Map(nil, func(int) User { return User{} })[0].Name()
//                                                ^ User.Name
    slices.Clone(users.items)[0].Name()
//                               ^ User.Name
    current.Load().Name()
//                 ^ User.Name
}
"#,
    );
}
