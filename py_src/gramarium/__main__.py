from gramarium.cli import main

raise SystemExit(main())
