// As backend/backend.h has it.
struct Encounter {
    uint index, id;
    int other, line;
};
layout(std430, binding = 5) restrict writeonly buffer Encounters { Encounter encounters[]; };
