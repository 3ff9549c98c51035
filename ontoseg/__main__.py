from ontoseg.cli import main

main()
