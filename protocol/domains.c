#include "protocol/domains.h"

const Domain *const protocol_domains[] = {
    NULL,
};
