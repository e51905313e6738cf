// What values of a project's types pass through. Ranging gives `__first` and `__second`; indexing gives `__second`.
package prelude

type __slice[T any] struct {
	__first  int
	__second T
}

type __map[K comparable, V any] struct {
	__first  K
	__second V
}

type __chan[T any] struct{ __first T }

type Seq[V any] struct{ __first V }

type Seq2[K, V any] struct {
	__first  K
	__second V
}

type Pointer[T any] struct{}

func (*Pointer[T]) Load() *T
func (*Pointer[T]) Swap(next *T) *T

func min[T any](first T, rest ...T) T
func max[T any](first T, rest ...T) T
func Or[T any](values ...T) T

func All[K comparable, V any](entries map[K]V) Seq2[K, V]
func Backward[E any](items []E) Seq2[int, E]
func Keys[K comparable, V any](entries map[K]V) Seq[K]
func Values[K comparable, V any](entries map[K]V) Seq[V]
func Collect[E any](items Seq[E]) []E
func Sorted[E any](items Seq[E]) []E
func SortedFunc[E any](items Seq[E], compare any) []E
func MaxFunc[E any](items []E, compare any) E
func MinFunc[E any](items []E, compare any) E
func Chunk[S any](items S, size int) Seq[S]
func Clip[S any](items S) S
func Clone[S any](items S) S
func Compact[S any](items S) S
func CompactFunc[S any](items S, equal any) S
func Concat[S any](parts ...S) S
func Delete[S any](items S, start, end int) S
func DeleteFunc[S any](items S, matches any) S
func Insert[S any](items S, at int, more ...any) S
func OnceValue[T any](compute func() T) func() T
