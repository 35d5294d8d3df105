#include "clients/cli/run/reports.h"

#include <sys/stat.h>
#include <unistd.h>

#include "clients/cli/output.h"
#include "runtime/base/clock.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"
#include "runtime/include/node.h"

static char *path_in(const char *folder, const char *name)
{
    CLEANUP(memory_release) char *absolute_folder = path_resolve(NULL, folder ? folder : ".");
    return path_resolve(absolute_folder, name);
}

static char *cpu_profile_path(const Options *options, uint32_t thread_id)
{
    time_t now = time(NULL);
    char date[32] = "";
    char name[96];
    strftime(date, sizeof date, "%Y%m%d.%H%M%S", localtime_r(&now, &(struct tm){0}));
    snprintf(name, sizeof name, "CPU.%s.%d.%u.001.cpuprofile", date, getpid(), thread_id);
    return path_in(options->cpu_profile_folder,
                   options->cpu_profile_name && !thread_id ? options->cpu_profile_name : name);
}

Reports reports_start(Vm *vm, const Options *options, const char *coverage_folder, uint32_t thread_id)
{
    Reports reports = {.thread_id = thread_id};
    if (options->cpu_profile) {
        reports.cpu_profile_path = cpu_profile_path(options, thread_id);
        CLEANUP(buffer_free) Buffer error = {0};
        if (!thread_id && !options->force && !output_may_replace(reports.cpu_profile_path, OUTPUT_CPU_PROFILE, &error))
            options_refuse("%s", buffer_string(&error));
        int interval = options->cpu_profile_interval;
        reports.sampler = cpu_profiler_start(vm, interval ? interval : DEFAULT_SAMPLING_MICROSECONDS);
        if (!reports.sampler)
            fprintf(stderr, "typescope: cannot start the sampling thread\n");
    }
    if (coverage_folder && *coverage_folder) {
        reports.coverage = coverage_start(vm, true);
        reports.coverage_folder = path_resolve(NULL, coverage_folder);
    }
    return reports;
}

static void write_cpu_profile(JsonWriter *writer, Vm *vm, const Reports *reports)
{
    cpu_profile_write(writer, NULL, cpu_profiler_stop(reports->sampler));
}

static void write_coverage(JsonWriter *writer, Vm *vm, const Reports *reports)
{
    json_begin_object(writer, NULL);
    coverage_write(writer, vm, reports->coverage, true);
    coverage_write_timestamp(writer);
    const char *source_maps = node_source_map_cache(vm);
    if (source_maps)
        json_raw(writer, "source-map-cache", source_maps, strlen(source_maps));
    json_end_object(writer);
}

static void save(Vm *vm, const Reports *reports, const char *path, void (*write)(JsonWriter *, Vm *, const Reports *))
{
    CLEANUP(buffer_free) Buffer error = {0};
    AtomicFile file;
    if (folders_create_for(path, &error) && atomic_file_open(&file, path, &error)) {
        CLEANUP(json_writer_free) JsonWriter writer = {.file = file.stream};
        write(&writer, vm, reports);
        json_flush(&writer);
        atomic_file_commit(&file, &error);
    }
    if (error.size)
        fprintf(stderr, "typescope: %s\n", buffer_string(&error));
}

void reports_take_coverage(Vm *vm, Reports *reports)
{
    if (!reports->coverage)
        return;
    reports->coverage_time = MAXIMUM(clock_microseconds(CLOCK_REALTIME) / 1000, reports->coverage_time + 1);
    char name[96];
    snprintf(name, sizeof name, "coverage-%d-%lld-%u.json", getpid(), (long long)reports->coverage_time,
             reports->thread_id);
    CLEANUP(memory_release) char *path = path_resolve(reports->coverage_folder, name);
    save(vm, reports, path, write_coverage);
}

void reports_stop_coverage(Reports *reports)
{
    if (reports->coverage)
        coverage_stop(reports->coverage);
    reports->coverage = NULL;
}

void reports_save(Vm *vm, Reports *reports)
{
    if (reports->sampler) {
        save(vm, reports, reports->cpu_profile_path, write_cpu_profile);
        cpu_profiler_free(reports->sampler);
    }
    reports_take_coverage(vm, reports);
    reports_stop_coverage(reports);
    free(reports->cpu_profile_path);
    free(reports->coverage_folder);
    *reports = (Reports){0};
}
