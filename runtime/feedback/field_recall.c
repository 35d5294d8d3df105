#include "runtime/feedback/field_recall.h"

bool field_slot_recalls(const FieldSlot *slot, const Frame *frame, Value holder, Value key, Value value,
                        const InlinedCalls *inlined)
{
    if (!value_is_object(holder) || value == VALUE_EMPTY)
        return true;
    uint32_t type_id = value_is_int(key) ? HOLDER_OF_ITEMS : value_as_object(holder)->shape->type_id;
    if (field_slot_hit(slot, type_id, value, slot->writes))
        return true;
    if (!slot->recent || (slot->writes && value_is_rare(value)))
        return false;
    uint64_t fingerprint = field_fingerprint(slot, frame, value_as_object(holder), key, value, inlined);
    return fingerprint && *field_recent_entry(slot, fingerprint) == fingerprint;
}
