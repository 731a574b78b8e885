// The functions of the C library that OpenCL C lacks, or has with other signatures. Clang compiles
// this text for the host's ABI, once with SINGLE 0 and once with SINGLE 1, and kernels inline it.
// Infinite and NaN complex numbers abort, which has the host run the loop with its own library.

#undef REAL
#undef DEFINE
#undef CALL
#undef HELPER
#if SINGLE
#define REAL float
#define DEFINE(name) name##f
#define CALL(name) __builtin_##name##f
#define HELPER(name) __##name##sc3
#else
#define REAL double
#define DEFINE(name) name
#define CALL(name) __builtin_##name
#define HELPER(name) __##name##dc3
#endif

#define COMPLEX REAL _Complex
#define OWN(name) DEFINE(name)
#define MAKE(re, im) __builtin_complex((REAL)(re), (REAL)(im))

// C leaves open what becomes of a number that does not fit, so this does what x86 does.
static long DEFINE(fitted)(REAL whole) {
  return CALL(fabs)(whole) < (REAL)0x1p63 ? (long)whole : -__LONG_MAX__ - 1;
}

long DEFINE(lround)(REAL x) { return OWN(fitted)(CALL(round)(x)); }
long DEFINE(llround)(REAL x) { return OWN(fitted)(CALL(round)(x)); }
long DEFINE(lrint)(REAL x) { return OWN(fitted)(CALL(rint)(x)); }
long DEFINE(llrint)(REAL x) { return OWN(fitted)(CALL(rint)(x)); }

REAL DEFINE(modf)(REAL x, REAL *whole) {
  *whole = CALL(trunc)(x);
  return CALL(copysign)(__builtin_isinf(x) ? 0 : x - *whole, x);
}

REAL DEFINE(frexp)(REAL x, int *exponent) {
  *exponent = x == 0 || !__builtin_isfinite(x) ? 0 : CALL(ilogb)(x) + 1;
  return CALL(ldexp)(x, -*exponent);
}

REAL DEFINE(scalbln)(REAL x, long exponent) {
  return CALL(ldexp)(x, exponent > 99999 ? 99999 : exponent < -99999 ? -99999 : (int)exponent);
}

REAL DEFINE(remquo)(REAL x, REAL y, int *quotient) {
  REAL rest = CALL(remainder)(x, y);
  if (__builtin_isnan(rest))
    return rest;
  REAL low = CALL(fmod)(CALL(fabs)(x), 8 * CALL(fabs)(y));
  int bits = (int)CALL(rint)(low / CALL(fabs)(y) - (x < 0 ? -rest : rest) / CALL(fabs)(y));
  *quotient = (x < 0) != (y < 0) ? -bits : bits;
  return rest;
}

void DEFINE(sincos)(REAL x, REAL *sine, REAL *cosine) {
  *sine = CALL(sin)(x);
  *cosine = CALL(cos)(x);
}

static COMPLEX DEFINE(checked)(REAL re, REAL im) {
  if (!__builtin_isfinite(re) || !__builtin_isfinite(im))
    __builtin_abort();
  return MAKE(re, im);
}

// Clang multiplies inline, and calls this only when that gave NaN.
COMPLEX HELPER(mul)(REAL a, REAL b, REAL c, REAL d) {
  return OWN(checked)(a * c - b * d, a * d + b * c);
}

COMPLEX HELPER(div)(REAL a, REAL b, REAL c, REAL d) {
  // Scaling by a power of two avoids overflow, and keeps exact quotients exact.
  REAL largest = CALL(fmax)(CALL(fabs)(c), CALL(fabs)(d));
  int scale = largest == 0 || !__builtin_isfinite(largest) ? 0 : -CALL(ilogb)(largest);
  c = CALL(ldexp)(c, scale);
  d = CALL(ldexp)(d, scale);
  REAL norm = c * c + d * d;
  return OWN(checked)(CALL(ldexp)((a * c + b * d) / norm, scale),
                      CALL(ldexp)((b * c - a * d) / norm, scale));
}

REAL DEFINE(cabs)(COMPLEX z) { return CALL(hypot)(__real__ z, __imag__ z); }
REAL DEFINE(carg)(COMPLEX z) { return CALL(atan2)(__imag__ z, __real__ z); }
COMPLEX DEFINE(cproj)(COMPLEX z) { return OWN(checked)(__real__ z, __imag__ z); }

COMPLEX DEFINE(cexp)(COMPLEX z) {
  REAL size = CALL(exp)(__real__ z);
  return OWN(checked)(size * CALL(cos)(__imag__ z), size * CALL(sin)(__imag__ z));
}

COMPLEX DEFINE(clog)(COMPLEX z) {
  REAL large = CALL(fmax)(CALL(fabs)(__real__ z), CALL(fabs)(__imag__ z));
  REAL small = CALL(fmin)(CALL(fabs)(__real__ z), CALL(fabs)(__imag__ z));
  // Near the unit circle, the logarithm of the modulus would lose its digits.
  REAL size = large > (REAL)0.5 && large < 2
                  ? CALL(log1p)(CALL(fma)(small, small, (large - 1) * (large + 1))) / 2
                  : CALL(log)(OWN(cabs)(z));
  return OWN(checked)(size, OWN(carg)(z));
}

COMPLEX DEFINE(csqrt)(COMPLEX z) {
  REAL re = __real__ z, im = __imag__ z;
  REAL root = CALL(sqrt)((OWN(cabs)(z) + CALL(fabs)(re)) / 2);
  if (root == 0)
    return MAKE(0, im);
  return re >= 0 ? OWN(checked)(root, im / (2 * root))
                 : OWN(checked)(CALL(fabs)(im) / (2 * root), CALL(copysign)(root, im));
}

COMPLEX DEFINE(cpow)(COMPLEX z, COMPLEX power) { return OWN(cexp)(power * OWN(clog)(z)); }

COMPLEX DEFINE(csinh)(COMPLEX z) {
  return OWN(checked)(CALL(sinh)(__real__ z) * CALL(cos)(__imag__ z),
                      CALL(cosh)(__real__ z) * CALL(sin)(__imag__ z));
}

COMPLEX DEFINE(ccosh)(COMPLEX z) {
  return OWN(checked)(CALL(cosh)(__real__ z) * CALL(cos)(__imag__ z),
                      CALL(sinh)(__real__ z) * CALL(sin)(__imag__ z));
}

COMPLEX DEFINE(ctanh)(COMPLEX z) {
  REAL s = CALL(sinh)(__real__ z), c = CALL(cos)(__imag__ z), norm = s * s + c * c;
  return OWN(checked)(s * CALL(cosh)(__real__ z) / norm, CALL(sin)(__imag__ z) * c / norm);
}

// The inverse functions follow Kahan's formulas, which are right on the branch cuts.
COMPLEX DEFINE(casin)(COMPLEX z) {
  COMPLEX a = OWN(csqrt)(MAKE(1 - __real__ z, -__imag__ z));
  COMPLEX b = OWN(csqrt)(MAKE(1 + __real__ z, __imag__ z));
  return OWN(checked)(CALL(atan2)(__real__ z, __real__ a * __real__ b - __imag__ a * __imag__ b),
                      CALL(asinh)(__real__ a * __imag__ b - __imag__ a * __real__ b));
}

COMPLEX DEFINE(cacos)(COMPLEX z) {
  COMPLEX a = OWN(csqrt)(MAKE(1 - __real__ z, -__imag__ z));
  COMPLEX b = OWN(csqrt)(MAKE(1 + __real__ z, __imag__ z));
  return OWN(checked)(2 * CALL(atan2)(__real__ a, __real__ b),
                      CALL(asinh)(__real__ b * __imag__ a - __imag__ b * __real__ a));
}

COMPLEX DEFINE(cacosh)(COMPLEX z) {
  COMPLEX angle = OWN(cacos)(z);
  return MAKE(CALL(fabs)(__imag__ angle), CALL(copysign)(__real__ angle, __imag__ z));
}

COMPLEX DEFINE(catanh)(COMPLEX z) {
  REAL re = CALL(fabs)(__real__ z), im = __imag__ z;
  REAL size = CALL(log1p)(4 * re / ((1 - re) * (1 - re) + im * im)) / 4;
  return OWN(checked)(CALL(copysign)(size, __real__ z),
                      CALL(atan2)(2 * im, (1 - re) * (1 + re) - im * im) / 2);
}

static COMPLEX DEFINE(turnLeft)(COMPLEX z) { return MAKE(-__imag__ z, __real__ z); }
static COMPLEX DEFINE(turnRight)(COMPLEX z) { return MAKE(__imag__ z, -__real__ z); }

COMPLEX DEFINE(ccos)(COMPLEX z) { return OWN(ccosh)(OWN(turnLeft)(z)); }
COMPLEX DEFINE(csin)(COMPLEX z) { return OWN(turnRight)(OWN(csinh)(OWN(turnLeft)(z))); }
COMPLEX DEFINE(ctan)(COMPLEX z) { return OWN(turnRight)(OWN(ctanh)(OWN(turnLeft)(z))); }
COMPLEX DEFINE(casinh)(COMPLEX z) { return OWN(turnRight)(OWN(casin)(OWN(turnLeft)(z))); }
COMPLEX DEFINE(catan)(COMPLEX z) { return OWN(turnRight)(OWN(catanh)(OWN(turnLeft)(z))); }

#if !SINGLE
typedef struct {
  int quot, rem;
} IntQuotient;

typedef struct {
  long quot, rem;
} LongQuotient;

IntQuotient DEFINE(div)(int a, int b) { return (IntQuotient){a / b, a % b}; }
LongQuotient DEFINE(ldiv)(long a, long b) { return (LongQuotient){a / b, a % b}; }
LongQuotient DEFINE(lldiv)(long a, long b) { return (LongQuotient){a / b, a % b}; }

int DEFINE(abs)(int x) { return x < 0 ? -x : x; }
long DEFINE(labs)(long x) { return x < 0 ? -x : x; }
long DEFINE(llabs)(long x) { return x < 0 ? -x : x; }

int DEFINE(memcmp)(const unsigned char *a, const unsigned char *b, unsigned long size) {
  for (unsigned long at = 0; at < size; ++at)
    if (a[at] != b[at])
      return a[at] - b[at];
  return 0;
}

int DEFINE(strcmp)(const unsigned char *a, const unsigned char *b) {
  unsigned long at = 0;
  while (a[at] && a[at] == b[at])
    ++at;
  return a[at] - b[at];
}

unsigned long DEFINE(strlen)(const char *text) {
  unsigned long length = 0;
  while (text[length])
    ++length;
  return length;
}

unsigned long DEFINE(strnlen)(const char *text, unsigned long most) {
  unsigned long length = 0;
  while (length < most && text[length])
    ++length;
  return length;
}

int DEFINE(bcmp)(const unsigned char *a, const unsigned char *b, unsigned long size) {
  return memcmp(a, b, size);
}

int DEFINE(strncmp)(const unsigned char *a, const unsigned char *b, unsigned long most) {
  for (unsigned long at = 0; at < most; ++at)
    if (a[at] != b[at] || !a[at])
      return a[at] - b[at];
  return 0;
}

const unsigned char *DEFINE(memchr)(const unsigned char *bytes, int wanted, unsigned long size) {
  for (unsigned long at = 0; at < size; ++at)
    if (bytes[at] == (unsigned char)wanted)
      return bytes + at;
  return 0;
}

const unsigned char *DEFINE(memrchr)(const unsigned char *bytes, int wanted, unsigned long size) {
  for (unsigned long at = size; at > 0; --at)
    if (bytes[at - 1] == (unsigned char)wanted)
      return bytes + at - 1;
  return 0;
}

const unsigned char *DEFINE(strchr)(const char *text, int wanted) {
  return memchr((const unsigned char *)text, wanted, strlen(text) + 1);
}

const unsigned char *DEFINE(strrchr)(const char *text, int wanted) {
  return memrchr((const unsigned char *)text, wanted, strlen(text) + 1);
}

const char *DEFINE(strstr)(const char *text, const unsigned char *wanted) {
  unsigned long length = strlen((const char *)wanted), at = 0;
  while (strncmp((const unsigned char *)text + at, wanted, length) != 0)
    if (!text[at++])
      return 0;
  return text + at;
}

unsigned long DEFINE(strspn)(const char *text, const char *accepted) {
  unsigned long length = 0;
  while (text[length] && strchr(accepted, text[length]))
    ++length;
  return length;
}

unsigned long DEFINE(strcspn)(const char *text, const char *rejected) {
  unsigned long length = 0;
  while (!strchr(rejected, text[length]))
    ++length;
  return length;
}

const char *DEFINE(strpbrk)(const char *text, const char *wanted) {
  text += strcspn(text, wanted);
  return *text ? text : 0;
}

char *DEFINE(stpcpy)(char *to, const char *from) {
  unsigned long at = 0;
  while ((to[at] = from[at]))
    ++at;
  return to + at;
}

char *DEFINE(strcpy)(char *to, const char *from) { return stpcpy(to, from), to; }
char *DEFINE(strcat)(char *to, const char *from) { return stpcpy(to + strlen(to), from), to; }

char *DEFINE(strncpy)(char *to, const char *from, unsigned long size) {
  unsigned long length = strnlen(from, size);
  for (unsigned long at = 0; at < size; ++at)
    to[at] = at < length ? from[at] : 0;
  return to;
}

// The GNU C library has tables for the characters of each thread's locale, from -128 to 255.
const unsigned short **__ctype_b_loc(void);
const int **__ctype_tolower_loc(void), **__ctype_toupper_loc(void);

static int placeInTable(int character) {
  return (int)__builtin_elementwise_min(character + 128U, 383U) - 128;
}

static int mapped(const int *table, int character) {
  return placeInTable(character) == character ? table[placeInTable(character)] : character;
}

static int classesOf(int character) { return (*__ctype_b_loc())[placeInTable(character)]; }

int DEFINE(tolower)(int character) { return mapped(*__ctype_tolower_loc(), character); }
int DEFINE(toupper)(int character) { return mapped(*__ctype_toupper_loc(), character); }
int DEFINE(isblank)(int character) { return classesOf(character) & 0x1; }
int DEFINE(iscntrl)(int character) { return classesOf(character) & 0x2; }
int DEFINE(ispunct)(int character) { return classesOf(character) & 0x4; }
int DEFINE(isalnum)(int character) { return classesOf(character) & 0x8; }
int DEFINE(isupper)(int character) { return classesOf(character) & 0x100; }
int DEFINE(islower)(int character) { return classesOf(character) & 0x200; }
int DEFINE(isalpha)(int character) { return classesOf(character) & 0x400; }
int DEFINE(isxdigit)(int character) { return classesOf(character) & 0x1000; }
int DEFINE(isspace)(int character) { return classesOf(character) & 0x2000; }
int DEFINE(isprint)(int character) { return classesOf(character) & 0x4000; }
int DEFINE(isgraph)(int character) { return classesOf(character) & 0x8000; }
// Compilers work this one out themselves.
int DEFINE(isdigit)(int character) { return character - (unsigned)'0' < 10; }

// The GNU C++ library keeps the steps through its ordered containers out of its headers. Their
// head is red, is its root's parent, and has that root as its own.
typedef struct TreeNode {
  int isBlack;
  const struct TreeNode *parent, *children[2];
} TreeNode;

static const TreeNode *neighbourOf(const TreeNode *node, int side) {
  if (node->children[side]) {
    for (node = node->children[side]; node->children[!side];)
      node = node->children[!side];
    return node;
  }
  const TreeNode *parent = node->parent;
  for (; node == parent->children[side]; parent = node->parent)
    node = parent;
  // From the last node, a root with no later child leads past the head.
  return node->children[side] == parent ? node : parent;
}

static const TreeNode *nodeBefore(const TreeNode *node) {
  return !node->isBlack && node->parent->parent == node ? node->children[1] : neighbourOf(node, 0);
}

typedef const TreeNode *Node;
Node DEFINE(_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base)(Node at) {
  return neighbourOf(at, 1);
}
Node DEFINE(_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base)(Node at) { return neighbourOf(at, 1); }
Node DEFINE(_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base)(Node at) { return nodeBefore(at); }
Node DEFINE(_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base)(Node at) { return nodeBefore(at); }

// It also keeps out its hash of strings, which is MurmurHash2's form for 64 bits.
static unsigned long folded(unsigned long word) { return word ^ word >> 47; }

unsigned long DEFINE(_ZSt11_Hash_bytesPKvmm)(const unsigned char *bytes, unsigned long size,
                                             unsigned long seed) {
  const unsigned long factor = 0xc6a4a7935bd1e995;
  unsigned long hash = seed ^ size * factor, word = 0;
  for (unsigned long at = 0; at < size; ++at) {
    word |= (unsigned long)bytes[at] << 8 * (at % 8);
    if (at % 8 == 7)
      hash = (hash ^ folded(word * factor) * factor) * factor, word = 0;
  }
  return folded(folded(size % 8 ? (hash ^ word) * factor : hash) * factor);
}

// The generator of POSIX, on 48 bits.
static unsigned long next48(unsigned short state[3]) {
  unsigned long bits = state[0] | (unsigned long)state[1] << 16 | (unsigned long)state[2] << 32;
  bits = (bits * 0x5deece66d + 11) & 0xffffffffffff;
  for (int part = 0; part < 3; ++part)
    state[part] = bits >> 16 * part;
  return bits;
}

double DEFINE(erand48)(unsigned short state[3]) { return next48(state) * 0x1p-48; }
long DEFINE(nrand48)(unsigned short state[3]) { return next48(state) >> 17; }
long DEFINE(jrand48)(unsigned short state[3]) { return (int)(next48(state) >> 16); }

// The GNU C library's sequence: three steps of the standard's example give 11, 10 and 10 bits.
int DEFINE(rand_r)(unsigned *seed) {
  int result = 0;
  for (int step = 0; step < 3; ++step) {
    *seed = *seed * 1103515245 + 12345;
    result = result << 10 ^ (*seed >> 16 & (step ? 1023 : 2047));
  }
  return result;
}

static float fromBits(unsigned bits) {
  float real;
  __builtin_memcpy(&real, &bits, sizeof real);
  return real;
}

float DEFINE(__widen_bfloat)(unsigned bits) { return fromBits(bits << 16); }

float DEFINE(__widen_half)(unsigned bits) {
  unsigned size = bits & 0x7fff, exponent = size >> 10;
  float real =
      exponent ? fromBits((size << 13) + ((exponent == 31 ? 224 : 112) << 23)) : size * 0x1p-24f;
  return __builtin_copysignf(real, fromBits(bits << 16));
}

// Rounds a real of `width` bits to the nearest of 16 bits. Each has so many bits of fraction.
unsigned DEFINE(__narrow_real)(unsigned long bits, int width, int from, int to) {
  int fromTop = (1 << (width - 1 - from)) - 1, toTop = (1 << (15 - to)) - 1;
  int exponent = bits >> from & fromTop;
  unsigned long digits = bits & ((1ul << from) - 1), infinity = toTop << to;
  unsigned sign = bits >> (width - 1) << 15;
  if (exponent == fromTop)
    return sign | infinity | (digits ? 1 << (to - 1) | digits >> (from - to) : 0);
  digits |= (unsigned long)(exponent != 0) << from;
  int scaled = (exponent ? exponent : 1) - fromTop / 2 + toTop / 2;
  int dropped = from - to + (scaled < 1 ? 1 - scaled : 0);
  dropped = dropped < 62 ? dropped : 62;
  // A carry out of the digits goes into the exponent.
  unsigned long size =
      ((digits + (1ul << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped) +
      ((unsigned long)(scaled < 1 ? 0 : scaled - 1) << to);
  return sign | (size < infinity ? size : infinity);
}
#endif
