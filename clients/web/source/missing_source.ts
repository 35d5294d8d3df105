// What the source view says when it has no text to show.
import type { Page } from "../page";
import { code, emptyState, key } from "../ui/controls";

export function missingSource({ workspace, session, isLive, file, fileName }: Page): HTMLElement {
  if (file?.script.built)
    return emptyState(
      "The program made this code, so its text is left out",
      "It may hold the program's data. To keep it, record with ",
      code("--eval-source"),
      ".",
    );
  if (file) {
    return emptyState(
      file.script.hadEditedSource
        ? "This file's source in the profile was edited after recording, and is not used"
        : "This profile has no source for this file",
      "Its findings and functions are below. To see the source too, run ",
      code("typescope view"),
      " in the folder that has the same version of the file.",
    );
  }
  if (workspace.profile.value.files.size)
    return emptyState(
      `The profile has no file ${fileName.value}`,
      "Pick one from the list, or press ",
      key("f"),
      " to filter it.",
    );
  if (isLive && session?.phase.value === "connecting")
    return emptyState("Connecting to the program", "Its types appear as it runs.");
  if (isLive && !session?.isRecording.value)
    return emptyState(
      "Types are not being recorded",
      "Press Start or ",
      key("r"),
      ", and then make the program do something.",
    );
  if (workspace.shown.value)
    return emptyState(
      "No file was recorded",
      "Packages are left out by default. To take them too, add ",
      code("--include '**'"),
      ".",
    );
  return emptyState(
    "No profile is open",
    "Drop one here, or press ",
    key("o"),
    ". To make one, run ",
    code("typescope record app.js"),
    ".",
  );
}
