// A first look at a file's unmarked loops. Only those that pass get glue and guards around them.
#ifndef TORNADO_LIB_TRANSLATOR_SURVEY_H
#define TORNADO_LIB_TRANSLATOR_SURVEY_H

#include "tornado/Support/LoopCount.h"
#include "tornado/Translator/Translator.h"

namespace tornado {

/// The first tokens of the loops that are worth a kernel. Nothing after reporting an error.
/// Those that are refused go into the count.
std::optional<std::set<unsigned>> chooseLoops(const TranslationOptions &options, LoopCount &count);

/// A line for each loop: `safe` or `unsafe`, where its pragma would go, and the file.
std::optional<std::string> suggestLoops(const TranslationOptions &options);

} // namespace tornado

#endif
