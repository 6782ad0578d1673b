return { ground = { soil = "dune" }, vehicles = { { name = "car", preset = "hmmwv" } } }
