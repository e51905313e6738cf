// The types of java.lang, java.util and java.io that a project's values pass through, or that decide an overload.
// Only signatures matter, so a class declares its methods as an interface would.

class $Array<T> implements Cloneable, Serializable { int length; $Array<T> clone(); Iterator<T> iterator(); }
class Object { String toString(); boolean equals(Object o); int hashCode(); Class<?> getClass(); Object clone(); }
interface Cloneable {}
interface Serializable {}
interface Comparable<T> { int compareTo(T o); }
interface AutoCloseable { void close(); }
interface Closeable extends AutoCloseable {}
interface Appendable {}
interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
class Class<T> implements Type, AnnotatedElement, Serializable {
    T cast(Object o); T newInstance(); T[] getEnumConstants(); Constructor<T> getConstructor(Class<?>... c);
    Constructor<T> getDeclaredConstructor(Class<?>... c); Package getPackage(); String getName();
    String getSimpleName(); String getCanonicalName(); Class<?> getSuperclass(); Class<?> getComponentType();
    boolean isInstance(Object o); boolean isAssignableFrom(Class<?> c); Class<?>[] getInterfaces();
}
interface Type { String getTypeName(); }
interface ParameterizedType extends Type { Type getRawType(); Type getOwnerType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type { Type[] getBounds(); String getName(); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
class Field implements Member, AnnotatedElement { Object get(Object o); Class<?> getType(); Type getGenericType(); }
class Method implements Member, AnnotatedElement {
    Object invoke(Object... a); Class<?> getReturnType(); Class<?>[] getParameterTypes(); Type getGenericReturnType();
}
class Constructor<T> implements Member, AnnotatedElement { T newInstance(Object... a); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> c); }
class Enum<E> implements Comparable<E>, Serializable {
    String name(); int ordinal(); static <T> T valueOf(Class<T> c, String n);
}
class String implements CharSequence, Comparable<String>, Serializable {
    String substring(int... a); String trim(); String strip(); String toLowerCase(Object... l);
    String toUpperCase(Object... l); String replace(Object a, Object b); String replaceAll(String a, String b);
    String concat(String s); String repeat(int n); String intern(); String formatted(Object... a);
    String[] split(String s, int... n); char[] toCharArray(); byte[] getBytes(Object... c); boolean isEmpty();
    int indexOf(Object... a); int lastIndexOf(Object... a); int codePointAt(int i); boolean contains(Object s);
    boolean startsWith(Object... s); boolean endsWith(String s); boolean equalsIgnoreCase(String s);
    boolean matches(String s); static String valueOf(Object... o); static String format(Object... a);
    static String join(Object... a);
}
class StringBuilder implements CharSequence, Appendable, Serializable { StringBuilder append(Object... o); }
class StringBuffer implements CharSequence, Appendable, Serializable { StringBuffer append(Object... o); }
class Number implements Serializable {
    byte byteValue(); short shortValue(); int intValue(); long longValue(); float floatValue(); double doubleValue();
}
class Boolean implements Comparable<Boolean>, Serializable {
    static Boolean TRUE, FALSE; boolean booleanValue(); static Boolean valueOf(Object o);
    static boolean parseBoolean(String s);
}
class Character implements Comparable<Character>, Serializable {
    static char MIN_VALUE, MAX_VALUE; char charValue(); static Character valueOf(char c);
}
class Byte extends Number implements Comparable<Byte> { static byte MIN_VALUE, MAX_VALUE; static Byte valueOf(Object... o); }
class Short extends Number implements Comparable<Short> {
    static short MIN_VALUE, MAX_VALUE; static Short valueOf(Object... o);
}
class Integer extends Number implements Comparable<Integer> {
    static int MIN_VALUE, MAX_VALUE; static Integer valueOf(Object... o); static int parseInt(Object... s);
    static String toString(Object... i); static String toHexString(int i);
}
class Long extends Number implements Comparable<Long> {
    static long MIN_VALUE, MAX_VALUE; static Long valueOf(Object... o); static long parseLong(Object... s);
    static String toString(Object... l);
}
class Float extends Number implements Comparable<Float> {
    static float MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Float valueOf(Object o);
    static float parseFloat(String s); static int floatToIntBits(float f); static float intBitsToFloat(int i);
}
class Double extends Number implements Comparable<Double> {
    static double MIN_VALUE, MAX_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Double valueOf(Object o);
    static double parseDouble(String s); static long doubleToLongBits(double d); static double longBitsToDouble(long l);
}
class Math {
    static double PI, E; static double sqrt(double a); static double pow(double a, double b);
    static double floor(double a); static double ceil(double a); static double log(double a);
    static int abs(int a); static long abs(long a); static float abs(float a); static double abs(double a);
    static int min(int a, int b); static long min(long a, long b); static double min(double a, double b);
    static int max(int a, int b); static long max(long a, long b); static double max(double a, double b);
}
class System {
    static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... k);
    static String getenv(String k); static String lineSeparator(); static PrintStream out, err; static InputStream in;
}
class Date implements Comparable<Date>, Serializable { long getTime(); }
class Calendar implements Comparable<Calendar>, Serializable { int get(int f); Date getTime(); long getTimeInMillis(); }
class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); }
class Error extends Throwable {}
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class IOException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}
class Thread implements Runnable { String getName(); static Thread currentThread(); }
class ThreadLocal<T> { T get(); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> { WeakReference(T t, Object... q) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T t, Object... q) {} }
class Objects {
    static <T> T requireNonNull(T t, Object... m); static <T> T requireNonNullElse(T t, T d);
    static boolean equals(Object a, Object b); static String toString(Object... o); static int hash(Object... o);
}
class File implements Comparable<File>, Serializable {
    String getName(); String getPath(); String getAbsolutePath(); File getParentFile(); File getAbsoluteFile();
    long length(); Path toPath();
}
class InputStream implements Closeable { int read(); int read(byte[] b); int read(byte[] b, int o, int n); }
class OutputStream implements Closeable { void write(int b); void write(byte[] b); void write(byte[] b, int o, int n); }
class Reader implements Closeable { int read(); int read(char[] c); int read(char[] c, int o, int n); }
class Writer implements Closeable, Appendable {
    void write(int c); void write(char[] c); void write(String s); void write(char[] c, int o, int n);
    void write(String s, int o, int n);
}
class FileInputStream extends InputStream {}
class FilterInputStream extends InputStream {}
class BufferedInputStream extends FilterInputStream {}
class ByteArrayInputStream extends InputStream {}
class FileOutputStream extends OutputStream {}
class FilterOutputStream extends OutputStream {}
class PrintStream extends FilterOutputStream implements Appendable {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class StringReader extends Reader {}
class InputStreamReader extends Reader {}
class BufferedReader extends Reader { String readLine(); }
class StringWriter extends Writer {}
class OutputStreamWriter extends Writer {}
class PrintWriter extends Writer {}

interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T t); }
interface BiConsumer<T, U> { void accept(T t, U u); }
interface Predicate<T> { boolean test(T t); }
interface BiPredicate<T, U> { boolean test(T t, U u); }
interface Function<T, R> { R apply(T t); static <T> Function<T, T> identity() {} }
interface BiFunction<T, U, R> { R apply(T t, U u); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface IntFunction<R> { R apply(int i); }
interface ToIntFunction<T> { int applyAsInt(T t); }
interface ToLongFunction<T> { long applyAsLong(T t); }
interface ToDoubleFunction<T> { double applyAsDouble(T t); }
interface Comparator<T> {
    int compare(T a, T b);
    default Comparator<T> reversed() {} default Comparator<T> thenComparing(Function<T, ?> f, Object... c) {}
    static <T> Comparator<T> comparing(Function<T, ?> f, Object... c) {}
    static <T> Comparator<T> comparingInt(ToIntFunction<T> f) {} static <T> Comparator<T> comparingLong(ToLongFunction<T> f) {}
}

interface Iterator<E> { E next(); boolean hasNext(); void remove(); void forEachRemaining(Consumer<E> c); }
interface ListIterator<E> extends Iterator<E> { E previous(); int nextIndex(); int previousIndex(); }
interface Enumeration<E> { E nextElement(); boolean hasMoreElements(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c) {} }
interface Collection<E> extends Iterable<E> {
    int size(); boolean isEmpty(); boolean contains(Object o); boolean containsAll(Collection<?> c); boolean add(E e);
    boolean addAll(Collection<E> c); boolean remove(Object o); boolean removeAll(Collection<?> c); void clear();
    boolean retainAll(Collection<?> c); boolean removeIf(Predicate<E> p); Object[] toArray(); <T> T[] toArray(T[] a);
    Stream<E> stream(); Stream<E> parallelStream();
}
interface List<E> extends Collection<E> {
    E get(int i); E set(int i, E e); void add(int i, E e); boolean addAll(int i, Collection<E> c); E remove(int i);
    E getFirst(); E getLast(); int indexOf(Object o); int lastIndexOf(Object o); List<E> subList(int a, int b);
    ListIterator<E> listIterator(); ListIterator<E> listIterator(int i); void sort(Comparator<E> c);
    void replaceAll(UnaryOperator<E> o); static <T> List<T> of(T... t); static <T> List<T> copyOf(Collection<T> c);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... t); static <T> Set<T> copyOf(Collection<T> c); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E floor(E e); E ceiling(E e); E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E element(); E remove(); boolean offer(E e); }
interface Deque<E> extends Queue<E> {
    E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst();
    E removeLast(); Iterator<E> descendingIterator();
}
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long t, Object u); }
interface RandomAccess {}
class AbstractCollection<E> implements Collection<E> {
    int size(); boolean isEmpty(); boolean contains(Object o); boolean containsAll(Collection<?> c); boolean add(E e);
    boolean addAll(Collection<E> c); boolean remove(Object o); boolean removeAll(Collection<?> c); void clear();
    boolean retainAll(Collection<?> c); Iterator<E> iterator(); Object[] toArray(); <T> T[] toArray(T[] a);
}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSequentialList<E> extends AbstractList<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {}
class ArrayList<E> extends AbstractList<E> implements RandomAccess, Cloneable, Serializable { ArrayList(Collection<E> c) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Serializable { LinkedList(Collection<E> c) {} }
class Vector<E> extends AbstractList<E> implements Serializable {
    E elementAt(int i); E firstElement(); E lastElement(); Enumeration<E> elements();
}
class Stack<E> extends Vector<E> { E push(E e); E pop(); E peek(); }
class CopyOnWriteArrayList<E> implements List<E>, Serializable {}
class HashSet<E> extends AbstractSet<E> implements Serializable { HashSet(Collection<E> c) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> c) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Serializable {}
class CopyOnWriteArraySet<E> extends AbstractSet<E> {}
class EnumSet<E> extends AbstractSet<E> {
    static <T> EnumSet<T> of(T... t); static <T> EnumSet<T> allOf(Class<T> c); static <T> EnumSet<T> noneOf(Class<T> c);
}
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E> {}
class PriorityQueue<E> extends AbstractQueue<E> {}
class ConcurrentLinkedQueue<E> extends AbstractQueue<E> {}
class LinkedBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
class ArrayBlockingQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {}
interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(V v); }
    int size(); boolean isEmpty(); boolean containsKey(Object k); boolean containsValue(Object v); V get(Object k);
    V getOrDefault(Object k, V d); V put(K k, V v); V putIfAbsent(K k, V v); void putAll(Map<K, V> m); void clear();
    V remove(Object k); boolean remove(Object k, Object v); V replace(K k, V v); Set<K> keySet(); Collection<V> values();
    Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> c); V computeIfAbsent(K k, Function<K, V> f);
    V computeIfPresent(K k, BiFunction<K, V, V> f); V compute(K k, BiFunction<K, V, V> f);
    V merge(K k, V v, BiFunction<V, V, V> f); static <A, B> Map<A, B> of(); static <A, B> Map<A, B> of(A k, B v, Object... r);
    static <A, B> Entry<A, B> entry(A k, B v); static <A, B> Map<A, B> copyOf(Map<A, B> m);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K k); Entry<K, V> ceilingEntry(K k);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap(Map<K, V> m) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class EnumMap<K, V> extends AbstractMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Serializable {}
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {}
class Hashtable<K, V> implements Map<K, V>, Serializable { Enumeration<K> keys(); Enumeration<V> elements(); }
class Properties extends Hashtable<Object, Object> { String getProperty(String... k); }
class Arrays {
    static <T> List<T> asList(T... t); static <T> Stream<T> stream(T[] t, int... r); static <T> T copyOf(T t, int n);
    static <T> T copyOfRange(T t, int a, int b); static <T> void sort(T[] t, Comparator<T> c); static String toString(Object a);
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap();
    static <T> Set<T> singleton(T t); static <T> List<T> singletonList(T t); static <K, V> Map<K, V> singletonMap(K k, V v);
    static <T> List<T> unmodifiableList(List<T> l); static <T> Set<T> unmodifiableSet(Set<T> s);
    static <T> Collection<T> unmodifiableCollection(Collection<T> c); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> m);
    static <T> List<T> synchronizedList(List<T> l); static <T> void sort(List<T> l, Comparator<T> c);
    static <T> T max(Collection<T> c, Comparator<T>... o); static <T> T min(Collection<T> c, Comparator<T>... o);
}
class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> c, Object... l); }

class Optional<T> {
    static <U> Optional<U> of(U u); static <U> Optional<U> ofNullable(U u); static <U> Optional<U> empty(); T get();
    T orElse(T t); T orElseGet(Supplier<T> s); T orElseThrow(Object... s); boolean isPresent(); boolean isEmpty();
    void ifPresent(Consumer<T> c); void ifPresentOrElse(Consumer<T> c, Runnable r); Optional<T> filter(Predicate<T> p);
    <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f);
    Optional<T> or(Supplier<Optional<T>> s); Stream<T> stream();
}
interface Stream<T> extends AutoCloseable {
    static <U> Stream<U> of(U... u); static <U> Stream<U> concat(Stream<U> a, Stream<U> b); Stream<T> filter(Predicate<T> p);
    <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f); Stream<T> peek(Consumer<T> c);
    IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f); Stream<T> distinct();
    DoubleStream mapToDouble(ToDoubleFunction<T> f); Stream<T> sorted(Comparator<T>... c); Stream<T> limit(long n);
    Stream<T> skip(long n); Stream<T> parallel(); Stream<T> takeWhile(Predicate<T> p); void forEach(Consumer<T> c);
    void forEachOrdered(Consumer<T> c); boolean anyMatch(Predicate<T> p); boolean allMatch(Predicate<T> p); long count();
    boolean noneMatch(Predicate<T> p); Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> c);
    Optional<T> max(Comparator<T> c); Optional<T> reduce(BinaryOperator<T> o); T reduce(T t, BinaryOperator<T> o);
    List<T> toList(); Iterator<T> iterator(); <R> R collect(Collector<T, ?, R> c); List<T> collect($ToList c);
    Set<T> collect($ToSet c);
}
interface IntStream { static IntStream range(int a, int b); <U> Stream<U> mapToObj(IntFunction<U> f); int sum(); }
interface Collector<T, A, R> {}
// The element type of these two comes from the stream, which inference from arguments alone would not find.
class $ToList {}
class $ToSet {}
class Collectors {
    static $ToList toList(); static $ToList toUnmodifiableList(); static $ToSet toSet();
    static Collector<?, ?, String> joining(Object... s);
    static <T, K> Collector<T, ?, ?> groupingBy(Function<T, K> f, Object... r);
    static <T, K, V> Collector<T, ?, ?> toMap(Function<T, K> k, Function<T, V> v, Object... r);
}
class StreamSupport { static <T> Stream<T> stream(Spliterator<T> s, boolean p); }
interface Spliterator<T> {}

class AtomicReference<V> {
    AtomicReference(V v) {} V get(); V getAndSet(V v); V updateAndGet(UnaryOperator<V> o); V getAndUpdate(UnaryOperator<V> o);
}
class AtomicReferenceArray<E> { E get(int i); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); int decrementAndGet(); }
class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
class AtomicBoolean { boolean get(); }
interface Future<V> { V get(); V get(long t, Object u); boolean cancel(boolean i); boolean isDone(); }
class FutureTask<V> implements Future<V>, Runnable {}
interface CompletionStage<T> {
    <U> CompletableFuture<U> thenApply(Function<T, U> f); <U> CompletableFuture<U> thenApplyAsync(Function<T, U> f, Object... e);
    <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f); CompletableFuture<?> thenAccept(Consumer<T> c);
    CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> c); <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f);
    CompletableFuture<T> exceptionally(Function<Throwable, T> f); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    T join(); static <U> CompletableFuture<U> supplyAsync(Supplier<U> s, Object... e);
    static <U> CompletableFuture<U> completedFuture(U u);
}
interface Executor { void execute(Runnable r); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> c); void shutdown(); }
