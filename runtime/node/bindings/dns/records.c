// The records of a DNS message, as c-ares reads them. Each is a string or a row, whose fields the library names.
#include <arpa/nameser.h>

#include "runtime/node/bindings/dns/dns.h"

enum { TYPE_CAA = 257, MOST_ADDRESSES = 4096 }; // A message of 64 KiB holds no more addresses.

#define TEXT(string) value_from_utf8(vm, (const char *)(string))
#define ADD_ROW(...) array_append(vm, rows, ARRAY_OF(vm, __VA_ARGS__))

// The body of a reader, for the records that c-ares gives as a linked list.
#define READ_LIST(Reply, parse, ...)                               \
    struct Reply *list = NULL;                                     \
    int status = parse(message, size, &list);                      \
    for (const struct Reply *each = list; each; each = each->next) \
        ADD_ROW(__VA_ARGS__);                                      \
    ares_free_data(list);                                          \
    return status

typedef int Reader(Vm *vm, const unsigned char *message, int size, Array *rows);

Value dns_error_name(Vm *vm, int status)
{
#define NAMED(name) [ARES_##name] = #name
    static const char *const names[] = {
        NAMED(ENODATA),      NAMED(EFORMERR),  NAMED(ESERVFAIL), NAMED(ENOTFOUND),  NAMED(ENOTIMP),
        NAMED(EREFUSED),     NAMED(EBADQUERY), NAMED(EBADNAME),  NAMED(EBADFAMILY), NAMED(EBADRESP),
        NAMED(ECONNREFUSED), NAMED(ETIMEOUT),  NAMED(EOF),       NAMED(EFILE),      NAMED(ENOMEM),
        NAMED(EDESTRUCTION), NAMED(EBADSTR),   NAMED(EBADFLAGS), NAMED(ENONAME),    NAMED(ECANCELLED),
    };
    return TEXT(status > 0 && (size_t)status < COUNT_OF(names) && names[status] ? names[status] : "UNKNOWN_ARES_ERROR");
}

static void add_aliases(Vm *vm, const struct hostent *host, Array *rows)
{
    for (char **alias = host->h_aliases; alias && *alias; alias++)
        array_append(vm, rows, TEXT(*alias));
}

Value dns_host_names(Vm *vm, const struct hostent *host)
{
    Array *names = array_new(vm, 0);
    add_aliases(vm, host, names);
    if (names->length == 0)
        array_append(vm, names, TEXT(host->h_name));
    return value_from_cell(names);
}

static Value address_text(Vm *vm, int family, const void *address)
{
    char text[INET6_ADDRSTRLEN] = "";
    uv_inet_ntop(family, address, text, sizeof text);
    return TEXT(text);
}

static int read_ipv4(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    struct ares_addrttl found[MOST_ADDRESSES];
    int count = MOST_ADDRESSES;
    int status = ares_parse_a_reply(message, size, NULL, found, &count);
    for (int index = 0; status == ARES_SUCCESS && index < count; index++)
        ADD_ROW(address_text(vm, AF_INET, &found[index].ipaddr), value_from_int(found[index].ttl));
    return status;
}

static int read_ipv6(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    struct ares_addr6ttl found[MOST_ADDRESSES];
    int count = MOST_ADDRESSES;
    int status = ares_parse_aaaa_reply(message, size, NULL, found, &count);
    for (int index = 0; status == ARES_SUCCESS && index < count; index++)
        ADD_ROW(address_text(vm, AF_INET6, &found[index].ip6addr), value_from_int(found[index].ttl));
    return status;
}

static int read_names(Vm *vm, const unsigned char *message, int size, int type, Array *rows)
{
    struct hostent *host = NULL;
    int status = type == ns_t_ns    ? ares_parse_ns_reply(message, size, &host)
                 : type == ns_t_ptr ? ares_parse_ptr_reply(message, size, NULL, 0, AF_INET, &host)
                                    : ares_parse_a_reply(message, size, &host, NULL, NULL);
    if (status != ARES_SUCCESS || !host)
        return status;
    if (type != ns_t_cname)
        add_aliases(vm, host, rows);
    else if (host->h_aliases && host->h_aliases[0])
        array_append(vm, rows, TEXT(host->h_name));
    ares_free_hostent(host);
    return status;
}

static int read_mx(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    READ_LIST(ares_mx_reply, ares_parse_mx_reply, TEXT(each->host), value_from_int(each->priority));
}

static int read_srv(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    READ_LIST(ares_srv_reply, ares_parse_srv_reply, TEXT(each->host), value_from_int(each->port),
              value_from_int(each->priority), value_from_int(each->weight));
}

static int read_txt(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    READ_LIST(ares_txt_ext, ares_parse_txt_reply_ext,
              value_from_cell(string_from_utf8(vm, (const char *)each->txt, each->length)),
              value_from_bool(each->record_start));
}

static int read_naptr(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    READ_LIST(ares_naptr_reply, ares_parse_naptr_reply, TEXT(each->flags), TEXT(each->service), TEXT(each->regexp),
              TEXT(each->replacement), value_from_int(each->order), value_from_int(each->preference));
}

static int read_caa(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    READ_LIST(ares_caa_reply, ares_parse_caa_reply, value_from_int(each->critical), TEXT(each->property),
              TEXT(each->value));
}

static int read_soa(Vm *vm, const unsigned char *message, int size, Array *rows)
{
    struct ares_soa_reply *soa = NULL;
    int status = ares_parse_soa_reply(message, size, &soa);
    if (status != ARES_SUCCESS)
        return status;
    ADD_ROW(TEXT(soa->nsname), TEXT(soa->hostmaster), value_from_integer(soa->serial), value_from_integer(soa->refresh),
            value_from_integer(soa->retry), value_from_integer(soa->expire), value_from_integer(soa->minttl));
    ares_free_data(soa);
    return status;
}

// parse(message, type) gives the records of that type, or an error's name.
Value dns_parse(Vm *vm, const Call *call)
{
    static Reader *const readers[] = {
        [ns_t_a] = read_ipv4,  [ns_t_aaaa] = read_ipv6,   [ns_t_mx] = read_mx,   [ns_t_srv] = read_srv,
        [ns_t_txt] = read_txt, [ns_t_naptr] = read_naptr, [ns_t_soa] = read_soa, [TYPE_CAA] = read_caa,
    };
    Array *rows = array_new(vm, 0);
    ByteSpan message = bytes_slice(argument_bytes(call, 0), 0, NS_MAXMSG);
    size_t type = (size_t)argument_integer(call, 1);
    int status = type < COUNT_OF(readers) && readers[type]
                     ? readers[type](vm, message.data, (int)message.size, rows)
                     : read_names(vm, message.data, (int)message.size, (int)type, rows);
    if (status == ARES_SUCCESS && rows->length == 0)
        status = ARES_ENODATA;
    return status == ARES_SUCCESS ? value_from_cell(rows) : dns_error_name(vm, status);
}
