// Tells the runtime of the arrays that code in other files cannot reach.
#include "GlueParts.h"

#include "tornado/Support/Text.h"

namespace tornado {

constexpr const char *blockNoteForC =
    R"(static ${quiet} __inline__ void *tornado_unescaped(void *tornado_block) { tornado_glue_note_unescaped_block(tornado_block); return tornado_block; }
)";
constexpr const char *blockNoteForCxx =
    R"(extern "C++" { template <class tornado_element> static ${quiet} inline tornado_element *tornado_unescaped(tornado_element *tornado_block) { tornado_glue_note_unescaped_block(tornado_block); return tornado_block; } }
)";

void addEscapeGlue(const Unit &unit, const GlueInput &input, Glue &glue) {
  if (!unit.unescapedBlocks.empty())
    glue.prologue +=
        runtimeFunction("void", "note_unescaped_block", "const volatile void *", input.isCxx) +
        fill(input.isCxx ? blockNoteForCxx : blockNoteForC, {{"quiet", quiet}});
  for (auto [first, last] : unit.unescapedBlocks) {
    glue.edits.push_back({first, Edit::Position::Before, " tornado_unescaped("});
    glue.edits.push_back({last, Edit::Position::After, ")"});
  }

  std::string notes;
  for (const std::string &variable : unit.unescapedVariables)
    notes += fill("  tornado_glue_note_unescaped_variable(&${variable}, sizeof ${variable});\n",
                  {{"variable", variable}});
  if (!notes.empty())
    glue.epilogue +=
        runtimeFunction("void", "note_unescaped_variable", "const volatile void *, unsigned long",
                        input.isCxx) +
        quiet + " __attribute__((__constructor__))\nstatic void tornado_note_variables(void) {\n" +
        notes + "}\n\n";
}

} // namespace tornado
