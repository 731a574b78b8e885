// The contract between the frontend, which puts each marked loop in an IR function of its own, and
// the steps that make a kernel of it.
#ifndef TORNADO_SUPPORT_OUTLINED_H
#define TORNADO_SUPPORT_OUTLINED_H

#include <cstdint>
#include <string>
#include <vector>

namespace tornado {

/// Functions without a body that carry the pragmas into the IR.
namespace marker {
/// `void ()`: starts the body of a loop whose iterations the user says are independent.
constexpr const char *iteration = "__tornado_iteration";
/// `void ()`: the next update of memory is atomic.
constexpr const char *atomic = "__tornado_atomic";
/// `void (int kind, void *base, void *begin, unsigned long bytes)`: an item of a clause.
constexpr const char *section = "__tornado_section";
/// `void (void *variable)`: a statement's result, which keeps what computes it alive.
constexpr const char *result = "__tornado_result";
/// `void ()`: ends a statement's function without running destructors.
constexpr const char *stop = "__tornado_stop";
/// `void ()`: parts a constructor's initialisers from its body. It may throw, as the body may.
constexpr const char *body = "__tornado_body";
/// `void ()`: the threads of a team wait for each other.
constexpr const char *barrier = "__tornado_barrier";
/// `int ()`: the number of a thread in its team, wherever in the teams' region it stands.
constexpr const char *thread = "__tornado_thread";
} // namespace marker

/// Attributes that tell what calling a function means for data on a device.
namespace attribute {
/// It has guards. With the value `ownCopy`, only where this file's code calls it directly.
constexpr const char *guarded = "tornado-guarded", *ownCopy = "own-copy";
/// On a call: the source makes it through a pointer, although its callee may be known by now.
constexpr const char *throughPointer = "tornado-through-pointer";
/// It has guards if the program defines the symbol that the value names.
constexpr const char *guardedIf = "tornado-guarded-if";
/// Only its body has guards, so its callers' guards have to cover its initialisers. On a call: they
/// do, and the call stands for the body alone.
constexpr const char *constructor = "tornado-constructor";
/// Its IR does not tell all that it does.
constexpr const char *opaque = "tornado-opaque";
/// The host compiler reads it otherwise, so its body tells only which functions it may call.
constexpr const char *divergent = "tornado-divergent";
/// It means something else without the host's threads. The value says why, after "which".
constexpr const char *needsThreads = "tornado-needs-threads";
/// It has a loop of OpenMP or OpenACC, which a kernel runs as a plain one.
constexpr const char *hasSharedLoop = "tornado-has-shared-loop";
/// It has an `omp atomic`, whose update in a kernel is not atomic for the host's threads.
constexpr const char *hasOmpAtomic = "tornado-has-omp-atomic";
/// The kinds of access that its declaration does not show, one in each line. A kind is `r` or `w`,
/// and then `integer`, `real`, `pointer`, `output`, or nothing for any type.
constexpr const char *hiddenAccesses = "tornado-hidden-accesses";
/// Its operands of open order that call another file, in lines of `symbol=kind`. The kind is that
/// of another operand's access, or `@symbol` if that calls another file too. A call through a
/// pointer has no symbol.
constexpr const char *openOrders = "tornado-open-orders";
/// Of a static local variable that no marked loop can name.
constexpr const char *unshared = "tornado-unshared";
/// Of such a variable: it points only to blocks to which nothing else does.
constexpr const char *ownsBlocks = "tornado-owns-blocks";
/// It belongs to the C or C++ library, so no other file of the program is likely to define it.
constexpr const char *standard = "tornado-standard";
/// Of a function of the C or C++ library: what it does, in the notation of KnownCalls.cpp.
constexpr const char *library = "tornado-library";
/// Its address may be taken, and the glue can tell that address.
constexpr const char *callTarget = "tornado-call-target";
/// The same, and a kernel may run it.
constexpr const char *kernelTarget = "tornado-kernel-target";
} // namespace attribute

/// Metadata on a load that gives the address of a table of virtual functions.
constexpr const char *vtableLoadMark = "tornado.vtable";

/// These functions of the C library return the address of a thread's variable. A kernel uses a
/// global in its place, whose name is the function's with the suffix.
constexpr const char *characterTableFinders[] = {"__ctype_b_loc", "__ctype_tolower_loc",
                                                 "__ctype_toupper_loc"};
constexpr const char *foundSuffix = ".found";

/// Ends the name of a local variable that stands for each thread's copy of a private one. It is
/// declared before the loop, because a thread's iterations may pass values on in it.
constexpr const char *threadCopySuffix = ".thread";

/// Ends the name of a local variable that stands for a static one, while a guard's statement
/// initialises it.
constexpr const char *staticCopySuffix = ".static";

/// Ends the name of a local variable that the threads of a team share.
constexpr const char *teamVariableSuffix = ".team";

enum class SectionKind { In, Out, InOut, Reduction, NamedReduction, Private, PrivateVariable };

/// What a parameter of the function points to.
struct OutlinedObject {
  std::string name;
  /// 0 if only known at run time.
  std::uint64_t size = 0;
  /// The glue passes a copy, so the address is not the variable's.
  bool isCopy = false;
  /// Nothing but the loop reads what the loop leaves in it.
  bool isUnusedAfter = false;
  bool isArray = false;
  /// The copy passes from one loop to others, and may stay on a device between them.
  bool isRelayed = false;
  /// Each thread of the OpenMP team that shares the loop has its own.
  bool isPerThread = false;
  /// It is a parameter that a kernel takes by value, so each work-item has its own.
  bool isPerItem = false;
};

/// A reduction by a function of the user's, which has no identity.
struct NamedReduction {
  unsigned object = 0;
  /// `void (T *into, T *from)`.
  std::string combiner;
};

/// The function has a pointer for each object, and then for each named reduction a pointer to a
/// byte that says whether its variable has a value yet.
struct Outlined {
  std::string function;
  std::vector<OutlinedObject> objects;
  std::vector<NamedReduction> reductions;
  /// Whether somebody says that the iterations are independent. If not, each launch proves it.
  bool isVouchedFor = true;
  /// Whether the function is one work-item of an explicit kernel. Its last object is then a
  /// `tornado_shape`.
  bool isWorkItem = false;
  /// Whether no directive gives it another meaning than the sequential one, so that its iterations
  /// may pass values on.
  bool isSequential = false;
  /// For a work-item: whether it is a thread of OpenMP's teams. Its last two objects are then the
  /// numbers of teams and of their threads.
  bool isThreadOfTeam = false;
};

struct FloatingPoint {
  bool fast = false, contract = true, mayFlush = false;
};

} // namespace tornado

#endif
