package replay

// ReleaseFile is the file that a held step waits for. It holds the exit code.
const ReleaseFile = "/tmp/finish"

// NowhereLabel in a node selector keeps a pod Pending on purpose.
const NowhereLabel = "wfconform/nowhere"

// UnpullableImage is an image that no cluster can pull, which keeps a pod Pending on purpose.
const UnpullableImage = "wfconform.invalid/unpullable:never"

// Prefix starts the API's labels and annotations.
const Prefix = "workflows.argoproj.io/"

// MainContainer is the container that runs a step's own command.
const MainContainer = "main"
