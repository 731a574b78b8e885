#include "Execution/OutputLog.h"

#include "Footprint/Bounds.h"

#include <bit>
#include <tuple>
#include <utility>

using Kind = tornado::bundle::Output::Argument::Kind;

namespace tornado::runtime {

[[noreturn]] static void leaveOutputToHost() {
  throw Fallback(Fallback::Kind::Failure,
                 "an iteration printed with a function that is not linked [tornado-failing-path]");
}

OutputLog::OutputLog(const bundle::Kernel &kernel, std::span<const std::uint64_t> words) {
  auto take = [&] {
    if (words.empty())
      leaveOutputToHost();
    return std::exchange(words, words.subspan(1)).front();
  };
  while (!words.empty()) {
    Call &call = calls.emplace_back();
    call.rank = {take(), calls.size()};
    const bundle::Output &output = kernel.outputs.at(take());
    if (call.function = take(); !call.function)
      leaveOutputToHost();
    std::size_t integers = 0, reals = 0;
    for (const bundle::Output::Argument &argument : output.arguments)
      if (argument.kind == Kind::Real)
        call.reals[reals++] = std::bit_cast<double>(take());
      else
        call.integers[integers++] = argument.kind == Kind::Text
                                        ? reinterpret_cast<std::uintptr_t>(argument.text.c_str())
                                        : take();
  }
  std::ranges::sort(calls, {}, &Call::rank);
}

// The conventions of x86-64 and AArch64 fill the registers for integers and for reals each in turn,
// and a function ignores those that it has no parameter for. So one form of call fits all.
void OutputLog::replay() const {
  for (const Call &call : calls)
    std::apply(reinterpret_cast<void (*)(...)>(call.function),
               std::tuple_cat(call.integers, call.reals));
}

} // namespace tornado::runtime
