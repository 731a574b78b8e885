// What the glue of loops and the glue of guards share.
#ifndef TORNADO_LIB_CODEGEN_GLUEPARTS_H
#define TORNADO_LIB_CODEGEN_GLUEPARTS_H

#include "tornado/CodeGen/Glue.h"

namespace tornado {

/// Coverage tools would look for the glue's source.
constexpr const char *quiet = "__attribute__((__unused__, __no_profile_instrument_function__))";

/// An initialiser of a `tornado_glue_object`.
std::string objectFor(const std::string &expression, bool hasSize, bool isCxx);

struct ObjectGlue {
  static constexpr const char *arguments =
      "tornado_objects, sizeof tornado_objects / sizeof *tornado_objects - 1";
  /// Declarations and then statements, which fill the array; and statements that assign the copies
  /// back.
  std::string setUp, copiesBack;
};

/// An empty capture only holds a place.
ObjectGlue objectGlue(const std::vector<Capture> &captures, bool isCxx);

/// Declares a function of the runtime's under a name of the glue's own.
std::string runtimeFunction(const char *result, const std::string &name, const char *parameters,
                            bool isCxx);

/// The same for a function of OpenMP or OpenACC that returns an `int`.
std::string libraryFunction(const std::string &name, const char *parameters, bool isCxx);

/// Tests for a device of the host compiler's own. 4 stands for `acc_device_not_host`.
constexpr const char *hasOpenMpDevice = "tornado_omp_get_num_devices()",
                     *hasOpenAccDevice = "tornado_acc_get_num_devices(4)";

/// The table in which the link step says which of a unit's guards hand over.
inline std::string handOverTable(const std::string &unitId) {
  return "tornado_hands_over_" + unitId;
}

/// Whether the link step makes any of a function's guards anew.
bool waitsForLink(const std::vector<GuardUse> &guards);

std::string frameName(unsigned function);
std::string relayName(unsigned relay);

/// The guarded function that has the relay, or nothing if some of its loops lack the glue for it.
std::optional<unsigned> frameOfRelay(const Unit &unit, unsigned relay, const GlueInput &input);

/// What starts a guarded function, on one line.
std::string frameEntry(const Unit &unit, unsigned function, const GlueInput &input);

/// The text on one line, which the user's warnings leave alone.
std::string quietly(std::string_view text, const GlueInput &input);

/// A statement expression that says whether a device has done the site's work.
std::string launchExpression(const Unit &unit, unsigned site, const GlueInput &input);

/// Adds `const char *tornado_doubt_of(unsigned)`, which tells why the assumptions of a site or of a
/// guarded function do not hold, or is null. The functions' numbers follow those of the sites.
void addAssumptionGlue(const Unit &unit, const GlueInput &input, Glue &glue);

/// The function that tells why any unit of a whole program doubts its definitions.
std::string linkedDoubt(const std::vector<std::string> &unitIds);

/// Declares a name for a function's symbol, whose address is null if the program lacks it.
std::string functionReference(const std::string &name, const std::string &symbol);

/// Adds what makes each explicit kernel launch itself.
void addKernelGlue(const Unit &unit, const GlueInput &input, Glue &glue);

/// Adds what stands before each loop.
void addSiteGlue(const Unit &unit, const GlueInput &input, Glue &glue);

/// Adds the frames and guards of the unit's functions.
void addEscapeGlue(const Unit &unit, const GlueInput &input, Glue &glue);
void addGuardGlue(const Unit &unit, const GlueInput &input, Glue &glue);

/// Tells other files that a function has guards, and for which copy of the runtime.
std::string defineGuardSymbol(const std::string &symbol, bool isCxx);

} // namespace tornado

#endif
