// type_cluster.h: which members of a union read as one. Hints and declarations both take their decisions from here.
//
// A Type keeps every class and every set of keys apart, because that merges exactly. For a reader:
//   - objects that share most of their keys become one, whose other fields are optional;
//   - more than CLUSTER_LIMIT unlike objects become one too, or a record if they have no key in common;
//   - objects with many optional keys for one kind of value are a record, as are those that a record's values cover;
//   - classes with a common base other than Object become that base.
#pragma once

#include "runtime/types/type_members.h"

enum { CLUSTER_LIMIT = 6 };

typedef VECTOR(const Type *) TypeList;

// What the source says of the objects. A hint does not read the source, and so goes by their keys.
typedef enum { CLUSTER_BY_KEYS, CLUSTER_AS_ONE, CLUSTER_AS_RECORD } ClusterRule;

// The objects and the record among the members of a union.
typedef struct {
    TypeList objects; // The smallest first, so that larger ones read as those with optional fields.
    bool has_record;
    bool has_any_values; // The record's values have nothing in common, or are not all known.
    const Type *values;  // The record's.
} UnionObjects;

typedef struct {
    TypeList objects;
    const Type *all;      // An object with the fields of all of them, in the order first met.
    const Type *required; // An object with the fields that each of them has.
} Cluster;

typedef struct {
    Cluster items[CLUSTER_LIMIT];
    size_t count;
    bool is_summary; // The one cluster stands for objects that were too many and too unlike to list.
} Clusters;

// An object of which no key is known. It is in no cluster.
static inline bool type_is_unseen_object(const Type *type)
{
    return type->kind == TYPE_OBJECT && type->truncated && !type->part_count;
}

// The first step, which also moves into the record the objects that belong to it.
UnionObjects union_objects_of(TypeTable *table, const Type *type, ClusterRule rule);
void union_objects_free(UnionObjects *found);
// The second step. A cluster that turns out to be a record goes into the record of `found`.
Clusters clusters_of(TypeTable *table, UnionObjects *found, ClusterRule rule);
void clusters_free(Clusters *clusters);

// How the keys of one object lie in a cluster.
typedef struct {
    uint32_t keys;     // The object's.
    uint32_t required; // The keys that every object of the cluster has.
    uint32_t shared;   // Those of the object's keys that the cluster requires.
    uint32_t known;    // Those of the object's keys that the cluster has at all.
} KeyOverlap;

bool cluster_admits(KeyOverlap overlap);

// Which classes the reader has a name for. Where it is NULL, that is every class but an anonymous one.
typedef struct {
    bool (*can_name)(void *context, const TypeClass *class);
    void *context;
} ClassNames;

// The class that stands for instances of both, or NULL if they stay apart.
TypeClass *cluster_classes(TypeClass *a, TypeClass *b, const ClassNames *names);
// Two classes have one that stands for both if they have the same family.
TypeClass *cluster_family(TypeClass *class, const ClassNames *names);
