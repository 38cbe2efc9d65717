services:
  frontoffice:
    build: .
    restart: unless-stopped
    init: true
    environment:
      # From the shell or a .env file. Without it, the token saved in the volume is used.
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
