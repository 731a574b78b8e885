// What lets data stay on a device while code runs that the compiler has not seen.
#ifndef TORNADO_RUNTIME_GUARDS_UNSEENCODE_H
#define TORNADO_RUNTIME_GUARDS_UNSEENCODE_H

#include "Guards/Frame.h"

namespace tornado::runtime {

/// The bytes that such code leaves alone, by the user's word or because it cannot reach them.
IntervalSet keptBesideUnseenCode(const Thread &thread, WorkspaceAccess &access, const Frame &frame);

/// Unseen code is about to run while a device has data.
void expectUnseenCode();

/// Has TORNADO_CHECK watch what a `resident` clause names, but for what the statement itself uses.
void enterUnseenCode(const Thread &thread);

} // namespace tornado::runtime

#endif
