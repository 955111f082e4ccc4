from barbu.cli import main

main()
