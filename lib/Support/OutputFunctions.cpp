#include "tornado/Support/OutputFunctions.h"

#include <algorithm>

namespace tornado {

using Names = std::initializer_list<std::string_view>;

bool canBeLogged(std::string_view symbol) {
  // A member of `std::ostream` for each type of number, and the functions for text.
  constexpr std::string_view member = "_ZNSolsE", numbers = "bdfijlmstxy";
  return (symbol.size() == member.size() + 1 && symbol.starts_with(member) &&
          numbers.find(symbol.back()) != numbers.npos) ||
         std::ranges::count(
             Names{"printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fwrite",
                   "fflush", "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc",
                   "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c",
                   "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_a",
                   "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_h",
                   "_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St5_Setw",
                   "_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St13_Setprecision",
                   "_ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_",
                   "_ZSt5flushIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_"},
             symbol);
}

bool isOutputFunction(std::string_view symbol) {
  auto startsWithAny = [&](Names starts) {
    return std::ranges::any_of(starts, [&](auto start) { return symbol.starts_with(start); });
  };
  return canBeLogged(symbol) || symbol == "perror" ||
         startsWithAny({"_ZNSo", "_ZNSt3__113basic_ostream"}) ||
         (startsWithAny({"_ZStls", "_ZNSt3__1ls"}) && symbol.find("basic_ostream") != symbol.npos);
}

} // namespace tornado
