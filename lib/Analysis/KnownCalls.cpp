#include "tornado/Analysis/HostEffects.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;
using EffectKind = tornado::bundle::Effect::Kind;

namespace tornado {
namespace {

/// Each effect is a letter and an argument's number, and then after `:` the size's factors, which
/// are arguments, `#bytes`, or `t` and the argument that is an MPI type. `r` reads, `s` reads a
/// string, `w` writes, `o` overwrites, `x` may free, `f` frees, `d` deletes, and `p` is a format.
/// Without a size, the effect may be anywhere in the argument's object. `b` reads and `e` changes
/// a `std::string`, `v` writes through that argument and all later ones, and `h` is a `FILE`.
/// Without an argument, `n` returns new memory, `l` the library's tables, and `i` a pointer into
/// an argument. `c` reads a clock, `a` lets messages arrive, `y` may synchronise threads, `q`
/// exits, `k` may use a standard stream, and `m` uses a stream of C++.
constexpr std::pair<const char *, const char *> table[] = {
    {"malloc calloc aligned_alloc memalign _Znwm _Znam _ZnwmSt11align_val_t _ZnamSt11align_val_t "
     "_ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t __cxa_allocate_exception __errno_location",
     "n"},
    {"__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc", "l"},
    {"posix_memalign", "w0:#8"},
    {"realloc", "x0 n"},
    {"strdup", "s0 n"},
    {"free", "f0"},
    {"_ZdlPv _ZdaPv _ZdlPvSt11align_val_t _ZdaPvSt11align_val_t", "d0"},
    {"_ZdlPvm _ZdaPvm _ZdlPvmSt11align_val_t _ZdaPvmSt11align_val_t", "d0:1"},

    {"memcpy memmove", "o0:2 r1:2"},
    {"memset", "o0:2"},
    {"memcmp bcmp", "r0:2 r1:2"},
    {"memchr", "r0:2"},
    {"strlen strchr strrchr puts fputs perror atoi atol atof getenv", "s0"},
    {"strcmp strncmp strstr fopen fopen64", "s0 s1"},
    {"strcpy strcat", "w0 s1"},
    {"strncpy", "w0:2 s1"},
    {"strtol strtoul strtoll strtoull strtod strtof", "s0 w1:#8"},
    {"frexp frexpf modf modff", "w1:#8"},
    {"sincos sincosf", "w1:#8 w2:#8"},

    // HostCalls.cpp adds the calls of their comparisons.
    {"qsort", "w0:1:2"},
    {"bsearch", "r1:2:3 i"},

    {"pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock pthread_rwlock_rdlock "
     "pthread_rwlock_wrlock pthread_rwlock_unlock pthread_spin_lock pthread_spin_unlock "
     "__cxa_guard_acquire __cxa_guard_release __cxa_guard_abort",
     "y"},
    {"exit", "q"},

    {"printf", "p0"},
    {"fprintf dprintf", "p1"},
    {"sprintf", "w0 p1"},
    {"snprintf", "w0:1 p2"},
    {"fwrite", "r0:1:2"},
    {"fread", "w0:1:2"},
    {"fgets", "w0:1"},
    {"putchar putc fputc getchar getc fgetc fflush fclose fseek ftell rewind feof ferror tmpfile "
     "rand srand random srandom drand48 lrand48 srand48 abs labs getpid omp_get_thread_num "
     "omp_get_num_threads omp_get_max_threads omp_set_num_threads omp_get_num_procs "
     "omp_set_dynamic omp_get_dynamic omp_in_parallel omp_get_level omp_get_thread_limit "
     "omp_set_schedule omp_get_num_devices omp_get_default_device omp_get_wtick abort _exit _Exit "
     "__cxa_atexit atexit "
     "__assert_fail _ZSt9terminatev "
     "__cxa_throw __cxa_rethrow __cxa_begin_catch __cxa_end_catch __cxa_free_exception "
     "__cxa_throw_bad_array_new_length __clang_call_terminate __tornado_atomic __tornado_barrier",
     ""},

    {"clock omp_get_wtime MPI_Wtime sleep usleep _ZNSt6chrono3_V212steady_clock3nowEv "
     "_ZNSt6chrono3_V212system_clock3nowEv _ZNSt3__16chrono12steady_clock3nowEv "
     "_ZNSt3__16chrono12system_clock3nowEv",
     "c"},
    {"time", "c w0:#8"},
    {"gettimeofday timespec_get", "c w0:#16"},
    {"clock_gettime nanosleep", "c w1:#16"},
    {"getrusage", "c w1:#144"},

    {"tornado_begin_launch", "r0:#24 r1:#24"},
    {"tornado_state_extent tornado_end_launch", ""},

    {"MPI_Barrier", "c"},
    {"MPI_Comm_rank MPI_Comm_size", "w1:#4"},
    {"MPI_Send MPI_Ssend MPI_Rsend", "r0:1:t2"},
    {"MPI_Recv", "w0:1:t2 w6:#32"},
    {"MPI_Bcast", "w0:1:t2"},
    {"MPI_Sendrecv", "r0:1:t2 w5:6:t7 w11:#32"},
    {"MPI_Sendrecv_replace", "w0:1:t2 w8:#32"},
    {"MPI_Reduce MPI_Allreduce", "r0:2:t3 w1:2:t3"},
    {"MPI_Isend MPI_Issend MPI_Irsend", "r0:1:t2 w6:#8"},
    {"MPI_Irecv", "w0:1:t2 w6:#8"},
    {"MPI_Wait", "a w0:#8 w1:#32"},
    {"MPI_Waitall", "a w1:0:#8 w2:0:#32"},
    {"MPI_Waitany", "a w1:0:#8 w2:#4 w3:#32"},
    {"MPI_Test", "a w0:#8 w1:#4 w2:#32"},
    {"MPI_Testall", "a w1:0:#8 w2:#4 w3:0:#32"},
};

/// Of functions that synchronise threads, or that start other code of the program's.
constexpr const char *synchronisingPrefixes[] = {"pthread_",
                                                 "sem_",
                                                 "thrd_",
                                                 "mtx_",
                                                 "cnd_",
                                                 "omp_",
                                                 "fork",
                                                 "__atomic_",
                                                 "__sync_",
                                                 "tornado_",
                                                 "swapcontext",
                                                 "_ZNSt6thread",
                                                 "_ZNSt18condition_variable",
                                                 "_ZNSt28__atomic_futex",
                                                 "syscall"};

/// 0 if it is not a basic type. Open MPI's are variables, and MPICH's numbers that hold the size.
std::uint64_t sizeOfMpiType(const Value *type) {
  if (const auto *handle = dyn_cast<ConstantInt>(type))
    return handle->getZExtValue() >> 24 == 0x4c ? handle->getZExtValue() >> 8 & 0xff : 0;
  static const StringMap<std::uint64_t> sizes{
      {"char", 1},           {"unsigned_char", 1}, {"byte", 1},     {"short", 2},
      {"unsigned_short", 2}, {"int", 4},           {"unsigned", 4}, {"float", 4},
      {"int32_t", 4},        {"uint32_t", 4},      {"long", 8},     {"unsigned_long", 8},
      {"long_long_int", 8},  {"double", 8},        {"int64_t", 8},  {"uint64_t", 8}};
  StringRef name = type->getName();
  return name.consume_front("ompi_mpi_") ? sizes.lookup(name) : 0;
}

/// Only `%s` and `%n` follow a pointer. False for the latter, and for a format that is no constant.
bool addFormat(const CallBase &call, unsigned format, KnownCall &known) {
  StringRef text;
  if (!getConstantStringInfo(call.getArgOperand(format), text) || text.contains('$'))
    return false;
  unsigned argument = format + 1;
  while (!(text = text.drop_until([](char byte) { return byte == '%'; })).empty()) {
    StringRef flags = text.drop_front().take_while(
        [](char byte) { return StringRef("0123456789.-+ #'*hljztL").contains(byte); });
    StringRef conversion = text.substr(1 + flags.size(), 1);
    text = text.substr(2 + flags.size());
    argument += flags.count('*');
    if (conversion == "%" || conversion == "m")
      continue;
    if (conversion == "n" || conversion == "S" || argument >= call.arg_size() ||
        (conversion == "s" && flags.contains('l')))
      return false;
    if (conversion == "s")
      known.effects.push_back({EffectKind::ReadText, call.getArgOperand(argument)});
    ++argument;
  }
  return true;
}

bool isStandardStream(const Value *stream) {
  const auto *load = dyn_cast<LoadInst>(stream);
  return load && is_contained({"stdin", "stdout", "stderr"}, load->getPointerOperand()->getName());
}

void addWithoutArgument(char letter, KnownCall &known) {
  constexpr EffectKind kinds[] = {EffectKind::Wait,         EffectKind::Arrive,
                                  EffectKind::Synchronise,  EffectKind::Exit,
                                  EffectKind::StandardFile, EffectKind::Stream};
  if (std::size_t index = StringRef("cayqkm").find(letter); index != StringRef::npos)
    known.effects.push_back({kinds[index]});
  else
    known.result = letter == 'n'   ? KnownCall::Result::Fresh
                   : letter == 'l' ? KnownCall::Result::LibraryData
                                   : KnownCall::Result::Within;
}

void addString(Value *string, EffectKind kind, KnownCall &known) {
  constexpr std::uint64_t stringBytes = 32;
  known.effects.push_back({kind, string, {}, stringBytes});
  known.effects.push_back({.kind = kind == EffectKind::Read ? kind : EffectKind::Release,
                           .pointer = string,
                           .isOnCharacters = true});
}

std::optional<KnownCall> interpret(StringRef description, const CallBase &call) {
  KnownCall known;
  SmallVector<StringRef> words;
  description.split(words, ' ', -1, /*KeepEmpty=*/false);
  for (StringRef word : words) {
    // A program may have declared its own function of this name.
    auto argument = [&](StringRef number) -> Value * {
      unsigned index = 0;
      return number.getAsInteger(10, index) || index >= call.arg_size() ? nullptr
                                                                        : call.getArgOperand(index);
    };
    if (word.size() == 1) {
      addWithoutArgument(word[0], known);
      continue;
    }
    if (unsigned first = 0; word[0] == 'v' && !word.drop_front().getAsInteger(10, first)) {
      for (Value *extra : drop_begin(call.args(), std::min<unsigned>(first, call.arg_size())))
        if (extra->getType()->isPointerTy())
          known.effects.push_back({EffectKind::Write, extra});
      continue;
    }
    auto [subject, size] = word.drop_front().split(':');
    Value *pointer = argument(subject);
    if (!pointer || !pointer->getType()->isPointerTy() ||
        (word[0] == 'p' && !addFormat(call, subject[0] - '0', known)))
      return std::nullopt;
    if (word[0] == 'h')
      known.effects.push_back(
          {isStandardStream(pointer) ? EffectKind::StandardFile : EffectKind::File});
    if (word[0] == 'b' || word[0] == 'e')
      addString(pointer, word[0] == 'b' ? EffectKind::Read : EffectKind::Write, known);
    if (StringRef("phbe").contains(word[0]))
      continue;
    constexpr EffectKind kinds[] = {EffectKind::Read,      EffectKind::ReadText, EffectKind::Write,
                                    EffectKind::Overwrite, EffectKind::Release,  EffectKind::Free,
                                    EffectKind::Delete};
    CallEffect effect{kinds[StringRef("rswoxfd").find(word[0])], pointer, {}, !size.empty()};
    for (StringRef factor : size.empty() ? SmallVector<StringRef>() : to_vector(split(size, ':')))
      if (factor.consume_front("#"))
        factor.getAsInteger(10, effect.scale);
      else if (factor.consume_front("t")) {
        effect.scale = argument(factor) ? sizeOfMpiType(argument(factor)) : 0;
        // A derived type may lead anywhere from its buffer, which may be MPI_BOTTOM.
        effect.pointer = effect.scale ? pointer : nullptr;
      } else if (!argument(factor) ||
                 !effect.factors.emplace_back(argument(factor))->getType()->isIntegerTy())
        return std::nullopt;
    if (!effect.scale)
      effect.factors.clear();
    known.effects.push_back(effect);
  }
  return known;
}

/// Output to a standard stream, and the making and throwing of standard exceptions.
std::optional<KnownCall> describeCxxCall(StringRef mangled, const CallBase &call) {
  if (!mangled.starts_with("_ZNS") && !mangled.starts_with("_ZSt"))
    return std::nullopt;
  std::string text = demangle(mangled);
  StringRef name = text;
  if (name.starts_with("std::__throw_") || name.starts_with("std::__glibcxx_assert_fail") ||
      name.contains("_error::~") || name.contains("std::endl<") || name.contains("std::flush<"))
    return KnownCall{};
  bool isException = name.contains("_error::") || name.starts_with("std::invalid_argument::") ||
                     name.starts_with("std::out_of_range::");
  if (isException && name.ends_with("(char const*)"))
    return interpret("s1", call);
  if (name.contains("std::__ostream_insert<char,") || name.starts_with("std::ostream::write("))
    return interpret("r1:2", call);

  bool isInsertion =
      name.starts_with("std::ostream::operator<<(") ||
      (name.starts_with("std::basic_ostream<char,") && name.contains("std::operator<<"));
  if (isInsertion && name.ends_with(" char const*)"))
    return interpret("s1", call);
  if (isInsertion && call.arg_size() == 2 &&
      (!call.getArgOperand(1)->getType()->isPointerTy() ||
       call.getArgOperand(1)->getName().starts_with("_ZSt") || name.ends_with("(void const*)")) &&
      (name.starts_with("std::ostream::") || name.contains("std::_Set") || name.ends_with("char)")))
    return KnownCall{};
  if (name.starts_with("std::ostream::flush(") || name.starts_with("std::ostream::put(") ||
      name.contains("std::ostream::_M_insert<"))
    return KnownCall{};
  return std::nullopt;
}

/// The kind of hook through which a known call may reach more than its arguments.
std::optional<EffectKind> hookOf(const CallBase &call, StringRef name) {
  if (name.starts_with("MPI_"))
    return is_contained({"MPI_Wtime", "MPI_Comm_rank", "MPI_Comm_size"}, name)
               ? std::nullopt
               : std::optional(EffectKind::Message);
  if (name.contains("throw") ? call.doesNotReturn() : name.contains("terminate"))
    return EffectKind::Terminate;
  if (name.starts_with("_ZNSo") || name.contains("ostream"))
    return EffectKind::Stream;
  bool takesFile = is_contained({"fprintf", "fputs", "fwrite", "fread", "fgets", "putc", "fputc",
                                 "getc", "fgetc", "fflush", "fclose", "fseek", "rewind", "dprintf"},
                                name);
  if (takesFile)
    return any_of(call.args(), isStandardStream) ? EffectKind::StandardFile : EffectKind::File;
  if (is_contained({"printf", "puts", "putchar", "getchar", "perror"}, name))
    return EffectKind::StandardFile;
  return std::nullopt;
}

std::optional<KnownCall> describeIntrinsic(const IntrinsicInst &call) {
  if (isa<MemIntrinsic>(call))
    return interpret(isa<MemSetInst>(call) ? "o0:2" : "o0:2 r1:2", call);
  if (call.getIntrinsicID() == Intrinsic::readcyclecounter ||
      call.getIntrinsicID() == Intrinsic::readsteadycounter ||
      call.getCalledFunction()->getName().contains("rdtsc"))
    return interpret("c", call);
  if (call.doesNotAccessMemory() || call.isAssumeLikeIntrinsic() ||
      call.onlyAccessesInaccessibleMemory() ||
      is_contained(
          {Intrinsic::stacksave, Intrinsic::stackrestore, Intrinsic::prefetch, Intrinsic::trap},
          call.getIntrinsicID()))
    return KnownCall{};
  return KnownCall{{{EffectKind::Unknown}}};
}

} // namespace

std::optional<KnownCall> describeCall(const CallBase &call) {
  static const StringMap<StringRef> descriptions = [] {
    StringMap<StringRef> map;
    for (auto [names, description] : table)
      for (StringRef name : split(names, ' '))
        map[name] = description;
    return map;
  }();
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&call))
    return describeIntrinsic(*intrinsic);
  const auto *callee = dyn_cast<Function>(call.getCalledOperand());
  if (!callee || callee->hasFnAttribute(attribute::guardedIf) ||
      (callee->isDeclaration() && callee->hasFnAttribute(attribute::guarded)))
    return std::nullopt;
  StringRef name = callee->getName();
  // A definition here is the program's own, unless a library's header has it for inlining.
  if (!callee->isDeclarationForLinker() && !callee->hasLinkOnceODRLinkage())
    return std::nullopt;
  auto found = descriptions.find(name);
  std::optional<KnownCall> known =
      found != descriptions.end() ? interpret(found->second, call) : describeCxxCall(name, call);
  if (std::optional<EffectKind> hook = known ? hookOf(call, name) : std::nullopt)
    known->effects.push_back({*hook});
  if (!known && callee->hasFnAttribute(attribute::library))
    known = interpret(callee->getFnAttribute(attribute::library).getValueAsString(), call);
  if (known || found != descriptions.end())
    return known;
  if (!callee->isDeclaration())
    return std::nullopt;
  if (call.doesNotAccessMemory())
    return KnownCall{};
  if (call.doesNotReturn() ||
      any_of(synchronisingPrefixes, [&](StringRef prefix) { return name.starts_with(prefix); }))
    return KnownCall{{{EffectKind::Unknown}}};
  return std::nullopt;
}

} // namespace tornado
