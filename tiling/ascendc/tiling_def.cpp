#include "tiling/ascendc/tiling_def.h"

#include "base/err_msg.h"
#include "register/tilingdata_base.h"
#include "tiling/ascendc/folder.h"

#include <algorithm>
#include <list>
#include <map>

namespace aivsim::host {

// A TilingDef's fields, and where it keeps their values.
struct TilingBuffer {
    static constexpr size_t kAlignment = 8; // of a nested class, and of every class's size

    const char *name = nullptr;
    size_t size = 0;
    std::vector<host_field> fields;
    std::map<size_t, std::shared_ptr<TilingBuffer>> nested; // by their place in `fields`
    std::shared_ptr<void> owned;                            // null after SetDataPtr
    uint8_t *data = nullptr;

    static std::shared_ptr<TilingBuffer> Of(const optiling::TilingDef &def) {
        return def.buffer_;
    }

    size_t Reserve(size_t bytes, size_t alignment) {
        size_t offset = (size + alignment - 1) / alignment * alignment;
        size = offset + bytes;
        return offset;
    }

    void PointAt(void *bytes, const std::shared_ptr<void> &owner) {
        data = static_cast<uint8_t *>(bytes);
        owned = owner;
        for (const auto &[field, buffer] : nested) {
            buffer->PointAt(data + fields[field].offset, owner);
        }
    }
};

namespace {

struct Registration {
    std::string name, file;
    optiling::TilingDef (*create)();
};

struct Layout {
    host_struct view;
    std::vector<host_field> fields;
};

struct Catalog {
    std::list<Layout> layouts;
    std::map<std::string, const host_struct *> by_registration;
};

std::vector<Registration> &Registrations() {
    static std::vector<Registration> registrations;
    return registrations;
}

const host_struct *AddLayout(std::list<Layout> &layouts, const TilingBuffer &buffer) {
    for (const Layout &layout : layouts) {
        if (strcmp(layout.view.name, buffer.name) == 0) {
            return &layout.view;
        }
    }
    std::vector<host_field> fields = buffer.fields;
    for (const auto &[field, nested] : buffer.nested) {
        fields[field].nested = AddLayout(layouts, *nested);
    }
    Layout &layout = layouts.emplace_back(Layout{{}, std::move(fields)});
    layout.view = {buffer.name, buffer.size, layout.fields.data(), layout.fields.size()};
    return &layout.view;
}

// The first class of a name stays, and so does the first registration; the folder's come first.
Catalog MakeCatalog() {
    Catalog catalog;
    for (bool preferred : {true, false}) {
        for (const Registration &each : Registrations()) {
            if (IsPreferred(each.file) == preferred &&
                catalog.by_registration.count(each.name) == 0) {
                catalog.by_registration[each.name] =
                    AddLayout(catalog.layouts, *TilingBuffer::Of(each.create()));
            }
        }
    }
    return catalog;
}

const Catalog &TheCatalog() {
    static const Catalog catalog = MakeCatalog();
    return catalog;
}

} // namespace

bool AddTilingClass(const char *name, const char *file, optiling::TilingDef (*create)()) {
    Registrations().push_back({name, RealPath(file), create});
    return true;
}

const host_struct *StructAt(size_t index) {
    const std::list<Layout> &layouts = TheCatalog().layouts;
    if (index >= layouts.size()) {
        return nullptr;
    }
    return &std::next(layouts.begin(), static_cast<ptrdiff_t>(index))->view;
}

const host_struct *StructForKey(const char *type, uint64_t key) {
    const auto &registered = TheCatalog().by_registration;
    auto found = registered.find(std::string(type) + "_" + std::to_string(key));
    if (found == registered.end()) {
        found = registered.find(type);
    }
    return found != registered.end() ? found->second : nullptr;
}

const char *StructRegistrationAt(size_t index, const host_struct **layout) {
    const auto &registered = TheCatalog().by_registration;
    if (index >= registered.size()) {
        return nullptr;
    }
    auto entry = std::next(registered.begin(), static_cast<ptrdiff_t>(index));
    *layout = entry->second;
    return entry->first.c_str();
}

} // namespace aivsim::host

namespace optiling {

using aivsim::host::TilingBuffer;

TilingDef::TilingDef(const char *class_name) : buffer_(std::make_shared<TilingBuffer>()) {
    buffer_->name = class_name;
}

TilingDef::TilingDef(const TilingDef &other) = default;
TilingDef &TilingDef::operator=(const TilingDef &other) = default;
TilingDef::~TilingDef() = default;

size_t TilingDef::AivsimAddField(const char *type, const char *name, size_t size, size_t count) {
    size_t offset = buffer_->Reserve(size * std::max<size_t>(count, 1), size);
    buffer_->fields.push_back({name, type, offset, size, count, nullptr});
    return offset;
}

size_t TilingDef::AivsimAddNested(const char *name, const TilingDef &nested) {
    size_t size = nested.GetDataSize();
    size_t offset = buffer_->Reserve(size, TilingBuffer::kAlignment);
    buffer_->nested[buffer_->fields.size()] = nested.buffer_;
    buffer_->fields.push_back({name, nested.GetTilingClassName(), offset, size, 0, nullptr});
    return offset;
}

void TilingDef::AivsimFinish() {
    buffer_->Reserve(0, TilingBuffer::kAlignment);
    auto words = std::make_shared<std::vector<uint64_t>>(buffer_->size / 8 + 1);
    buffer_->PointAt(words->data(), words);
}

void *TilingDef::AivsimAt(size_t offset) const {
    return buffer_->data + offset;
}

size_t TilingDef::GetDataSize() const {
    return buffer_->size;
}

const char *TilingDef::GetTilingClassName() const {
    return buffer_->name;
}

void TilingDef::SetDataPtr(void *data) {
    buffer_->PointAt(data, nullptr);
}

void TilingDef::SaveToBuffer(void *destination, size_t capacity) const {
    if (buffer_->owned != nullptr &&
        memcpy_s(destination, capacity, buffer_->data, buffer_->size) != EOK) {
        aivsim::host::Log(HOST_LOG_ERROR, "", 0,
                          "SaveToBuffer: the %zu bytes of %s do not fit in %zu", buffer_->size,
                          buffer_->name, capacity);
    }
}

} // namespace optiling
