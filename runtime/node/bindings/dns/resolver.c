// A channel of c-ares on libuv's loop. It lives for one burst of queries, and closes itself after the last answer.
//
// No JavaScript runs inside c-ares: an answer waits in its query until the channel's timer hands it over.
#include "runtime/node/bindings/dns/dns.h"

enum { CLASS_INTERNET = 1, REVERSE_LOOKUP = 0, MOST_SERVERS = 64 };

typedef struct Channel Channel;

typedef struct {
    Channel *channel;
    HeldCallback callback;
    int status;
    Value answer; // Retained.
} Query;

typedef struct {
    uv_poll_t poll;
    ares_socket_t socket;
} Watcher;

// Retained until its timer has closed.
struct Channel {
    Object object;
    Vm *vm;
    ares_channel ares; // NULL once it is closed.
    uv_timer_t timer;
    size_t unanswered;
    VECTOR(Query *) answered;
    VECTOR(Watcher *) watchers;
};

static const ObjectClass channel_class = {.name = "DnsChannel", .size = sizeof(Channel)};

static void on_timer(uv_timer_t *timer);

static void schedule(Channel *channel)
{
    struct timeval longest = {.tv_sec = 1};
    struct timeval room;
    const struct timeval *wait = ares_timeout(channel->ares, &longest, &room);
    uint64_t milliseconds = (uint64_t)wait->tv_sec * 1000 + (uint64_t)wait->tv_usec / 1000 + 1;
    uv_timer_start(&channel->timer, on_timer, channel->answered.count > 0 ? 0 : milliseconds, 0);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    Channel *channel = poll->data;
    ares_socket_t socket = ((Watcher *)poll)->socket;
    // After an error, c-ares learns of it by trying both.
    ares_process_fd(channel->ares, status < 0 || (events & UV_READABLE) ? socket : ARES_SOCKET_BAD,
                    status < 0 || (events & UV_WRITABLE) ? socket : ARES_SOCKET_BAD);
    schedule(channel);
}

static void on_watcher_closed(uv_handle_t *watcher)
{
    free(watcher);
}

static void on_socket_state(void *data, ares_socket_t socket, int reads, int writes)
{
    Channel *channel = data;
    size_t index = 0;
    while (index < channel->watchers.count && channel->watchers.items[index]->socket != socket)
        index++;
    if (index == channel->watchers.count) {
        Watcher *added = NEW(Watcher);
        if (uv_poll_init_socket(channel->timer.loop, &added->poll, socket) < 0) {
            free(added); // Its queries will time out.
            return;
        }
        added->socket = socket;
        added->poll.data = channel;
        VECTOR_PUSH(&channel->watchers, added);
    }
    Watcher *watcher = channel->watchers.items[index];
    if (reads || writes) {
        uv_poll_start(&watcher->poll, (reads ? UV_READABLE : 0) | (writes ? UV_WRITABLE : 0), on_ready);
        return;
    }
    channel->watchers.items[index] = channel->watchers.items[--channel->watchers.count];
    uv_close((uv_handle_t *)watcher, on_watcher_closed);
}

static void query_free(Vm *vm, Query *query)
{
    callback_release(vm, &query->callback);
    vm_release(vm, query->answer);
    free(query);
}

static void on_timer_closed(uv_handle_t *timer)
{
    vm_release(loop_vm(timer->loop), value_from_cell(timer->data));
}

static void channel_close(Vm *vm, void *data)
{
    Channel *channel = data;
    node_remove_cleanup(node_host(vm), channel);
    if (channel->ares)
        ares_destroy(channel->ares);
    channel->ares = NULL;
    for (size_t index = 0; index < channel->answered.count; index++)
        query_free(vm, channel->answered.items[index]);
    VECTOR_FREE(&channel->answered);
    VECTOR_FREE(&channel->watchers);
    uv_close((uv_handle_t *)&channel->timer, on_timer_closed);
}

static void on_timer(uv_timer_t *timer)
{
    Channel *channel = timer->data;
    Vm *vm = channel->vm;
    ares_process_fd(channel->ares, ARES_SOCKET_BAD, ARES_SOCKET_BAD);
    __typeof__(channel->answered) answered = channel->answered;
    channel->answered = (__typeof__(answered)){0};
    for (size_t index = 0; index < answered.count; index++) {
        Query *query = answered.items[index];
        Value error = query->status == ARES_SUCCESS ? VALUE_UNDEFINED : dns_error_name(vm, query->status);
        callback_run(vm, &query->callback, ARGUMENTS(error, query->answer));
        query_free(vm, query);
    }
    VECTOR_FREE(&answered);
    if (channel->unanswered == 0 && channel->answered.count == 0)
        channel_close(vm, channel);
    else
        schedule(channel);
}

static void query_finish(Query *query, int status, Value answer)
{
    Channel *channel = query->channel;
    query->status = status;
    query->answer = answer;
    vm_retain(channel->vm, answer);
    channel->unanswered--;
    VECTOR_PUSH(&channel->answered, query);
}

static void on_message(void *data, int status, int timeouts, unsigned char *message, int size)
{
    Query *query = data;
    Vm *vm = query->channel->vm;
    Value bytes = status == ARES_SUCCESS ? typed_array_new(vm, ELEMENT_UINT8, (size_t)size, NULL) : VALUE_UNDEFINED;
    if (value_is_exception(bytes)) {
        vm_take_exception(vm);
        query_finish(query, ARES_ENOMEM, VALUE_UNDEFINED);
        return;
    }
    if (status == ARES_SUCCESS)
        memcpy(value_as_typed_array(bytes)->data, message, (size_t)size);
    query_finish(query, status, bytes);
}

static void on_host(void *data, int status, int timeouts, struct hostent *host)
{
    Query *query = data;
    query_finish(query, status, status == ARES_SUCCESS ? dns_host_names(query->channel->vm, host) : VALUE_UNDEFINED);
}

// The text holds "address port" for each server, with spaces between them.
static int set_servers(ares_channel ares, const char *text)
{
    struct ares_addr_port_node servers[MOST_SERVERS] = {0};
    size_t count = 0;
    while (*text) {
        char address[INET6_ADDRSTRLEN] = "";
        size_t size = strcspn(text, " ");
        if (count == MOST_SERVERS || size >= sizeof address)
            return ARES_EBADSTR;
        memcpy(address, text, size);
        struct ares_addr_port_node *server = &servers[count];
        char *end = NULL;
        server->udp_port = server->tcp_port = (int)strtol(text + size, &end, 10);
        server->family = strchr(address, ':') ? AF_INET6 : AF_INET;
        if (uv_inet_pton(server->family, address, &server->addr) < 0)
            return ARES_EBADSTR;
        if (count++ > 0)
            server[-1].next = server;
        text = end + strspn(end, " ");
    }
    return ares_set_servers_ports(ares, count > 0 ? servers : NULL);
}

// open(timeout, tries, servers, local IPv4 address, local IPv6 address) gives a channel, or an error's name.
Value dns_open(Vm *vm, const Call *call)
{
    Channel *channel = object_new_of_class(vm, &channel_class, NULL);
    channel->vm = vm;
    struct ares_options options = {.flags = ARES_FLAG_NOCHECKRESP,
                                   .timeout = (int)argument_integer(call, 0),
                                   .tries = (int)argument_integer(call, 1),
                                   .sock_state_cb = on_socket_state,
                                   .sock_state_cb_data = channel};
    int given =
        ARES_OPT_FLAGS | ARES_OPT_TRIES | ARES_OPT_SOCK_STATE_CB | (options.timeout < 0 ? 0 : ARES_OPT_TIMEOUTMS);
    int status = ares_init_options(&channel->ares, &options, given);
    if (status != ARES_SUCCESS)
        return dns_error_name(vm, status);
    if (value_is_string(call_argument(call, 2)))
        status = set_servers(channel->ares, argument_utf8(vm, call, 2));
    if (status != ARES_SUCCESS) {
        ares_destroy(channel->ares);
        return dns_error_name(vm, status);
    }
    struct in_addr ipv4;
    struct in6_addr ipv6;
    if (uv_inet_pton(AF_INET, argument_utf8(vm, call, 3), &ipv4) == 0)
        ares_set_local_ip4(channel->ares, ntohl(ipv4.s_addr));
    if (uv_inet_pton(AF_INET6, argument_utf8(vm, call, 4), &ipv6) == 0)
        ares_set_local_ip6(channel->ares, ipv6.s6_addr);
    vm_retain(vm, value_from_cell(channel));
    uv_timer_init(&node_host(vm)->loop, &channel->timer);
    channel->timer.data = channel;
    node_add_cleanup(node_host(vm), channel_close, channel);
    schedule(channel);
    return value_from_cell(channel);
}

// query(channel, name, type, callback) gives false if the channel has closed. The callback gets an error's name, and
// the message or, for a reverse lookup, the names.
Value dns_query(Vm *vm, const Call *call)
{
    Channel *channel = value_as_instance(call_argument(call, 0), &channel_class);
    if (!channel || !channel->ares)
        return VALUE_FALSE;
    const char *name = argument_utf8(vm, call, 1);
    int type = (int)argument_integer(call, 2);
    Query *query = NEW(Query);
    query->channel = channel;
    callback_hold(vm, &query->callback, call_argument(call, 3));
    channel->unanswered++;
    struct in6_addr address;
    int family = strchr(name, ':') ? AF_INET6 : AF_INET;
    if (type != REVERSE_LOOKUP)
        ares_query(channel->ares, name, CLASS_INTERNET, type, on_message, query);
    else if (uv_inet_pton(family, name, &address) == 0)
        ares_gethostbyaddr(channel->ares, &address, family == AF_INET ? 4 : 16, family, on_host, query);
    else
        query_finish(query, ARES_EBADSTR, VALUE_UNDEFINED);
    schedule(channel);
    return VALUE_TRUE;
}

Value dns_cancel(Vm *vm, const Call *call)
{
    Channel *channel = value_as_instance(call_argument(call, 0), &channel_class);
    if (channel && channel->ares) {
        ares_cancel(channel->ares);
        schedule(channel);
    }
    return VALUE_UNDEFINED;
}

// Those of /etc/resolv.conf, each as [address, port].
Value dns_system_servers(Vm *vm, const Call *call)
{
    Array *result = array_new(vm, 0);
    ares_channel ares = NULL;
    struct ares_addr_port_node *servers = NULL;
    if (ares_init(&ares) != ARES_SUCCESS)
        return value_from_cell(result);
    ares_get_servers_ports(ares, &servers);
    for (const struct ares_addr_port_node *each = servers; each; each = each->next) {
        char text[INET6_ADDRSTRLEN] = "";
        uv_inet_ntop(each->family, &each->addr, text, sizeof text);
        array_append(vm, result, ARRAY_OF(vm, value_from_utf8(vm, text), value_from_int(each->udp_port)));
    }
    ares_free_data(servers);
    ares_destroy(ares);
    return value_from_cell(result);
}
