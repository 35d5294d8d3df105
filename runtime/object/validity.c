// The cells that guard prototype chains. Each lists those of the prototypes just below it, so a change
// to one prototype reaches every chain that runs through it.
#include "runtime/object/internal.h"

static void add_dependent(Validity *validity, Validity *dependent)
{
    dependent->next_sibling = validity->first_dependent;
    validity->first_dependent = dependent;
}

Validity *prototype_validity(Vm *vm, Object *prototype)
{
    Validity *first = NULL;
    Validity *below = NULL;
    for (;; prototype = prototype->shape->prototype) {
        Validity *validity = prototype ? prototype->shape->validity : vm->null_validity;
        bool existed = validity && validity_holds(validity);
        if (!existed) {
            validity = cell_allocate(vm, CELL_VALIDITY, sizeof(Validity));
            validity->cell.flags = 1;
            heap_tenure(vm_heap(vm), validity);
            heap_watch(vm_heap(vm), validity);
            *(prototype ? &prototype->shape->validity : &vm->null_validity) = validity;
        }
        if (below && prototype)
            add_dependent(validity, below);
        first = first ? first : validity;
        if (existed || !prototype)
            return first;
        below = validity;
    }
}

void validity_break(Validity *validity)
{
    validity->cell.flags = 0;
    // The dependents' own lists are spliced into this one as it is walked, so depth costs no stack.
    while (validity->first_dependent) {
        Validity *dependent = validity->first_dependent;
        validity->first_dependent = dependent->next_sibling;
        dependent->cell.flags = 0;
        while (dependent->first_dependent) {
            Validity *below = dependent->first_dependent;
            dependent->first_dependent = below->next_sibling;
            add_dependent(validity, below);
        }
    }
}

void validity_sweep_weak(Heap *heap, Cell *cell)
{
    for (Validity **link = &((Validity *)cell)->first_dependent; *link;) {
        if (heap_is_marked(heap, *link) && validity_holds(*link))
            link = &(*link)->next_sibling;
        else
            *link = (*link)->next_sibling;
    }
}
