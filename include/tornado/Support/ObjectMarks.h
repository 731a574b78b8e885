// Text in object files by which a link learns how they were compiled.
#ifndef TORNADO_SUPPORT_OBJECTMARKS_H
#define TORNADO_SUPPORT_OBJECTMARKS_H

namespace tornado {

/// The start of the envelope that `--tornado-whole-program` adds.
constexpr const char *linkDataMark = "TORNADO-LINKDATA ";
constexpr const char *librariesMark = "TORNADO-LIBRARIES";

} // namespace tornado

#endif
