"""One game in progress: seats, versions, clocks, ante and events. Pure."""
