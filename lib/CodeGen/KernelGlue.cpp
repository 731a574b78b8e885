// The glue of explicit kernels. A call from TORNADO_LAUNCH launches the kernel, or else has the
// runtime call it back for each work-item. A call from a work-item runs the body as it stands.
#include "GlueParts.h"

#include "tornado/Support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace tornado {
namespace {

/// A work-item may throw, so `emulate` is declared unlike the others.
constexpr const char *kernelDeclarations =
    R"(struct tornado_glue_shape { unsigned long tornado_grid[3], tornado_group[3]; };
extern ${c}void tornado_glue_emulate(const char *, const struct tornado_glue_shape *, void (*)(void *), void *) __asm__("tornado_emulate") __attribute__((__visibility__("default")));
)";

class KernelWriter {
public:
  KernelWriter(const Unit &unit, unsigned index, const GlueInput &input, Glue &glue)
      : unit(unit), site(unit.sites[index]), index(index), input(input), glue(glue) {}

  /// A function at the end of the file makes the call again.
  void addForC(const KernelSignature &signature) {
    std::string item = "tornado_item" + std::to_string(index), addresses;
    std::vector<std::string> arguments;
    for (const KernelSignature::Parameter &parameter : signature.parameters) {
      addresses += "(void *)&" + parameter.name + ", ";
      arguments.push_back("*(" + parameter.type + " *)((void **)tornado_arguments)[" +
                          std::to_string(arguments.size()) + ']');
    }
    std::string head = "static void " + item + "(void *tornado_arguments)";
    glue.prologue += head + ";\n";
    glue.epilogue +=
        fill("\n${quiet}\n${head} {\n  (void)tornado_arguments;\n  ${kernel}(${arguments});\n}\n",
             {{"quiet", quiet},
              {"head", head},
              {"kernel", signature.function},
              {"arguments", llvm::join(arguments, ", ")}});
    std::string context = "__extension__ void *tornado_arguments[] = {" + addresses + "0};";
    surroundBody(" if (!tornado_glue_in_work_item()) {" +
                     launch(context, item + ", tornado_arguments") + "} else {",
                 "} ");
  }

  /// An instance of a template cannot always name itself, so its body becomes a lambda.
  void addForCxx(const KernelSignature &signature) {
    auto forEachParameter = [&](const char *pattern) {
      auto expand = [&](const KernelSignature::Parameter &parameter) {
        return fill(pattern, {{"x", parameter.name}, {"pack", parameter.isPack ? "..." : ""}});
      };
      return llvm::join(llvm::map_range(signature.parameters, expand), ", ");
    };
    std::string call = "auto tornado_item = [&] { tornado_body(" +
                       forEachParameter("static_cast<decltype(${x})>(${x})${pack}") + "); };";
    surroundBody(
        quietly("auto tornado_body = [&](" + forEachParameter("decltype(${x})${pack} ${x}") + ") {",
                input),
        "};" + quietly(call + " if (tornado_glue_in_work_item()) return tornado_item();", input) +
            launch("typedef decltype(tornado_item) TornadoItem;",
                   "[](void *tornado_context) { (*static_cast<TornadoItem "
                   "*>(tornado_context))(); }, &tornado_item"));
  }

private:
  void surroundBody(const std::string &before, const std::string &after) {
    glue.edits.push_back({*site.token, Edit::Position::After, before});
    glue.edits.push_back({site.lastToken, Edit::Position::Before, after});
  }

  /// `declarations` serve `callback`, which is a function and its argument.
  std::string launch(const std::string &declarations, const std::string &callback) const {
    return (site.frame ? frameEntry(unit, *site.frame, input) : "") +
           quietly(fill("${declarations} struct tornado_glue_shape ${shape}; "
                        "if (tornado_glue_begin_kernel(${name}, &${shape}) && !${launch}) { "
                        "tornado_glue_emulate(${name}, &${shape}, ${callback}); "
                        "tornado_ran(${index}); }",
                        {{"declarations", declarations},
                         {"shape", launchShape},
                         {"name", stringLiteral(site.name)},
                         {"launch", launchExpression(unit, index, input)},
                         {"callback", callback},
                         {"index", std::to_string(index)}}),
                   input);
  }

  const Unit &unit;
  const Site &site;
  unsigned index;
  const GlueInput &input;
  Glue &glue;
};

} // namespace

void addKernelGlue(const Unit &unit, const GlueInput &input, Glue &glue) {
  bool isFirst = true;
  for (auto [index, site, use] : llvm::enumerate(unit.sites, input.sites)) {
    if (use == SiteUse::None || !site.signature)
      continue;
    if (std::exchange(isFirst, false))
      glue.prologue += fill(kernelDeclarations, {{"c", input.isCxx ? "\"C\" " : ""}}) +
                       runtimeFunction("int", "in_work_item", "void", input.isCxx) +
                       runtimeFunction("int", "begin_kernel",
                                       "const char *, struct tornado_glue_shape *", input.isCxx);
    KernelWriter writer(unit, index, input, glue);
    input.isCxx ? writer.addForCxx(*site.signature) : writer.addForC(*site.signature);
  }
}

} // namespace tornado
