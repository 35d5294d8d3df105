#include "clients/cli/run/reports.h"

#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/clock.h"
#include "runtime/base/files.h"
#include "runtime/base/paths.h"

static char *path_in(const char *folder, const char *name)
{
    CLEANUP(memory_release) char *absolute_folder = path_resolve(NULL, folder ? folder : ".");
    return path_resolve(absolute_folder, name);
}

static char *cpu_profile_path(const Options *options)
{
    time_t now = time(NULL);
    char date[32] = "";
    char name[96];
    strftime(date, sizeof date, "%Y%m%d.%H%M%S", localtime_r(&now, &(struct tm){0}));
    snprintf(name, sizeof name, "CPU.%s.%d.0.001.cpuprofile", date, getpid());
    return path_in(options->cpu_profile_folder, options->cpu_profile_name ? options->cpu_profile_name : name);
}

Reports reports_start(Vm *vm, const Options *options)
{
    Reports reports = {0};
    if (options->cpu_profile) {
        int interval = options->cpu_profile_interval;
        reports.sampler = cpu_profiler_start(vm, interval ? interval : DEFAULT_SAMPLING_MICROSECONDS);
        reports.cpu_profile_path = cpu_profile_path(options);
        if (!reports.sampler)
            fprintf(stderr, "typescope: cannot start the sampling thread\n");
    }
    const char *folder = getenv("NODE_V8_COVERAGE");
    if (folder && *folder) {
        char name[96];
        snprintf(name, sizeof name, "coverage-%d-%lld-0.json", getpid(),
                 (long long)clock_microseconds(CLOCK_REALTIME) / 1000);
        reports.coverage = coverage_start(vm, true);
        reports.coverage_path = path_in(folder, name);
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

void reports_save(Vm *vm, Reports *reports)
{
    if (reports->sampler) {
        save(vm, reports, reports->cpu_profile_path, write_cpu_profile);
        cpu_profiler_free(reports->sampler);
    }
    if (reports->coverage) {
        save(vm, reports, reports->coverage_path, write_coverage);
        coverage_stop(reports->coverage);
    }
    free(reports->cpu_profile_path);
    free(reports->coverage_path);
    *reports = (Reports){0};
}
