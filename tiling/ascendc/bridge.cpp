#include "tiling/ascendc/bridge.h"

#include "tiling/ascendc/calls.h"
#include "tiling/ascendc/definition.h"
#include "tiling/ascendc/folder.h"
#include "tiling/ascendc/template_key.h"
#include "tiling/ascendc/tiling_def.h"
#include "tiling/ascendc/types.h"

namespace aivsim::host {
namespace {

const host_op_def *ViewDefinition(const char *type, const char *chip) {
    const Definition *def = FindDefinition(type, chip);
    return def != nullptr ? &def->view : nullptr;
}

host_registrations Registrations(const char *type) {
    auto file = [](const Implementation *of) { return of != nullptr ? of->file.c_str() : nullptr; };
    Functions functions = FindFunctions(type);
    host_registrations found = {file(functions.tiling), file(functions.tiling_parse),
                                file(functions.infer_shape), file(functions.infer_dtype)};
    const Definition *def = FindDefinition(type, "");
    if (found.infer_shape == nullptr && def != nullptr && def->OutputShapesFollow()) {
        found.infer_shape = def->view.file;
    }
    return found;
}

} // namespace
} // namespace aivsim::host

const host_bridge *aiv_host_bridge() {
    using namespace aivsim::host;
    static constexpr host_bridge bridge = {AIV_HOST_BRIDGE_VERSION,
                                           PreferFolder,
                                           TypeAt,
                                           ViewDefinition,
                                           Registrations,
                                           Infer,
                                           Tile,
                                           StructAt,
                                           StructForKey,
                                           StructRegistrationAt,
                                           TemplateAt,
                                           DecodeKey,
                                           SelectedKeys,
                                           DtypeAt,
                                           FormatName,
                                           FormatCode};
    return &bridge;
}
