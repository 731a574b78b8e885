#ifndef TORNADO_DRIVER_MARKSEARCH_H
#define TORNADO_DRIVER_MARKSEARCH_H

#include "tornado/Driver/Invocation.h"

#include <string>
#include <string_view>

namespace tornado::driver {

/// Whether the first word of a pragma is nearly `tornado`.
bool isMisspeltMark(std::string_view word);

/// Whether the word `tornado` stands in source text where it could be, or become, part of a pragma,
/// or a pragma misspells it.
bool mayHoldMark(std::string_view text);
bool fileMayHoldMark(const std::string &path);

/// Whether preprocessed text has a `#pragma tornado` line.
bool hasMark(std::string_view preprocessed);
/// The same for a pragma that starts with another word.
bool hasPragma(std::string_view preprocessed, std::string_view tool);

/// Whether the text names a function that `--tornado-libraries` wraps.
bool namesLibraryCall(std::string_view text);

/// Whether preprocessed text has a pragma, other than ours, that the host may not know.
bool hasUnfamiliarPragma(std::string_view preprocessed);

/// A quick look before anything runs: at the command line, the source at `path`, and the nearest
/// of the project's own headers. It can miss a header; `IncludeWatch` cannot.
bool looksMarked(const Invocation &invocation, const std::string &path);

} // namespace tornado::driver

#endif
