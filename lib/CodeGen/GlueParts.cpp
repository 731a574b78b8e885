#include "GlueParts.h"

#include "tornado/Support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tornado {

static std::string addressOf(const std::string &expression, bool isCxx) {
  return "(const volatile void *)" +
         (isCxx ? "__builtin_addressof(" + expression + ')' : '&' + expression);
}

std::string objectFor(const std::string &expression, bool hasSize, bool isCxx) {
  return '{' + addressOf(expression, isCxx) + ", " +
         (hasSize ? "sizeof(" + expression + ')' : "0") + '}';
}

std::string relayName(unsigned relay) { return "tornado_relay" + std::to_string(relay); }

std::optional<unsigned> frameOfRelay(const Unit &unit, unsigned relay, const GlueInput &input) {
  const std::vector<unsigned> &sites = unit.relays[relay].sites;
  // In another instantiation, the variable may have any type.
  bool haveGlue = llvm::all_of(sites, [&](unsigned site) {
    return input.sites[site] == SiteUse::Launched && unit.sites[site].key.empty() &&
           unit.sites[site].frame;
  });
  return haveGlue ? unit.sites[sites[0]].frame : std::nullopt;
}

ObjectGlue objectGlue(const std::vector<Capture> &captures, bool isCxx) {
  std::string copies, fills, objects, containers, copiesBack;
  for (auto [index, capture] : llvm::enumerate(captures)) {
    if (capture.kind == Capture::Kind::Address && capture.expression.empty()) {
      objects += "    {0, 0},\n";
      continue;
    }
    std::string copy = "tornado_" + std::to_string(index);
    auto expand = [&, &captured = capture](const char *pattern) {
      return fill(pattern, {{"copy", copy}, {"x", captured.expression}});
    };
    std::string object = objectFor(copy, true, isCxx);
    switch (capture.kind) {
    case Capture::Kind::Copy:
      if (capture.relay) {
        object = "{&" + relayName(*capture.relay) + expand(", sizeof(${x})}");
        break;
      }
      // Handing over the variable's own address would keep it out of registers in the host's loop.
      copies += expand("  char ${copy}[sizeof(${x})] __attribute__((__aligned__(16)));\n");
      fills += expand("  __builtin_memcpy(${copy}, (const void *)&${x}, sizeof(${x}));\n");
      copiesBack += capture.mayBeModified
                        ? expand("    __builtin_memcpy((void *)&${x}, ${copy}, sizeof(${x}));\n")
                        : "";
      break;
    case Capture::Kind::RegisterCopy:
      copies += expand("  __typeof__(${x}) ${copy} = ${x};\n");
      copiesBack += capture.mayBeModified ? expand("    ${x} = ${copy};\n") : "";
      break;
    case Capture::Kind::Extent:
      copies += expand("  long ${copy} = (long)(${x});\n");
      break;
    case Capture::Kind::This:
      object = "{this, sizeof(*this)}";
      break;
    case Capture::Kind::Pack:
      object =
          "tornado_glue_object" + objectFor(capture.expression, capture.hasSize, isCxx) + "...";
      break;
    case Capture::Kind::Address:
      object = objectFor(capture.expression, capture.hasSize, isCxx);
    }
    if (capture.endsAsTruth)
      copiesBack += expand("    ${x} = !!${x};\n");
    // The runtime compares each object's size with Clang's.
    if (!capture.shapeTest.empty())
      object.insert(object.size() - 1, " + !(" + capture.shapeTest + ')');
    objects += "    " + object + ",\n";
    if (capture.isContainer)
      containers +=
          expand(capture.isString ? "    {${x}.data(), (${x}.size() + 1) * sizeof(*${x}.data())},\n"
                                  : "    {${x}.data(), ${x}.size() * sizeof(*${x}.data())},\n");
  }
  // The spare last entry keeps the list from being a constant. In one, Clang would take the address
  // of a global variable itself, where OpenMP has given the thread a copy.
  return {copies + "  __extension__ struct tornado_glue_object tornado_objects[] = {\n" + objects +
              containers + "    {tornado_objects, 0}};\n" + fills,
          copiesBack};
}

std::string quietly(std::string_view text, const GlueInput &input) {
  std::string line = llvm::join(
      llvm::map_range(llvm::split(text, '\n'), [](llvm::StringRef part) { return part.trim(); }),
      " ");
  return input.isSource ? " TORNADO_BEGIN " + line + " TORNADO_END " : ' ' + line + ' ';
}

std::string runtimeFunction(const char *result, const std::string &name, const char *parameters,
                            bool isCxx) {
  return fill(
      "extern ${c}${result} tornado_glue_${name}(${parameters})\n    __asm__(\"tornado_${name}\") "
      "__attribute__((__visibility__(\"default\"), __nothrow__));\n",
      {{"c", isCxx ? "\"C\" " : ""},
       {"result", result},
       {"name", name},
       {"parameters", parameters}});
}

std::string functionReference(const std::string &name, const std::string &symbol) {
  return "static void " + name + "(void) __attribute__((__weakref__(" + stringLiteral(symbol) +
         ")));\n";
}

std::string libraryFunction(const std::string &name, const char *parameters, bool isCxx) {
  return fill("extern ${c}int tornado_${name}(${parameters}) __asm__(\"${name}\") "
              "__attribute__((__visibility__(\"default\"), __nothrow__));\n",
              {{"c", isCxx ? "\"C\" " : ""}, {"name", name}, {"parameters", parameters}});
}

} // namespace tornado
