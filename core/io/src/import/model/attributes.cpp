#include "import/model/attributes.hpp"

namespace choque::io {

void Attributes::override_with(const Attributes& other) {
    for (const auto member :
         {&Attributes::name, &Attributes::class_name, &Attributes::metadata_json}) {
        if (!(other.*member).empty()) {
            this->*member = other.*member;
        }
    }
    tags.insert(tags.end(), other.tags.begin(), other.tags.end());
    for (const Property& property : other.properties) {
        set_property(properties, property.name, property.value);
    }
}

} // namespace choque::io
