2026-12-26 19:20:39 [debug    ] session.closed                 agent=scout thread=7d8ccead96b410e9c4625ec8bccb630bb66843da8e854e3b86a38e3ed28afa4b/06db66ee-6de4-4387-96c7-18e52e9f853b
2026-12-26 19:20:39 [debug    ] session.closed                 agent=helper thread=720729c6ffdc6626b3cda79c629706e80a1bc7bd94323e3ca0f98c416e18eccb/06db66ee-6de4-4387-96c7-18e52e9f853b
2026-12-26 19:20:39 [debug    ] session.closed                 agent=scout thread=4b19058eb264424fb5df0e4a79d0bc4516439055904e94bc207e6420f001f31e/06db66ee-6de4-4387-96c7-18e52e9f853b
2026-12-26 19:20:39 [debug    ] session.closed                 agent=scout thread=378cdb7ff284500e31a18e2f9519b8a9593bf055b9bf8a0e2fba97d447f5e41a/06db66ee-6de4-4387-96c7-18e52e9f853b
2026-12-26 19:20:39 [debug    ] session.closed                 agent=scout thread=720729c6ffdc6626b3cda79c629706e80a1bc7bd94323e3ca0f98c416e18eccb/06db66ee-6de4-4387-96c7-18e52e9f853b
